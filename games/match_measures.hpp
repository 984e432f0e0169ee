// Which measures a match has. A game's facts declare its standard ones: its length, and `player_measures`.
// Any other is a note, which is known only from the figures that a match came to.
#pragma once

#include "games/result.hpp"

#include <set>

namespace dicegame {

/// What a player alone is judged by. Nothing if it aims to win.
std::optional<measure> measure_of(aim judged_by);

/// Those of the match's tally and of its exact figures.
std::set<measure> notes_in(const game_facts& facts, const match_result& played_match);

/// If the tally lacks that measure, an empty distribution with the buckets that it would have.
distribution distribution_of(const match& game, const tally& counts, const measure& measured);

/// Whether some games of that match could have given this tally, which came from a file or a peer.
bool could_be_of(const match& game, const tally& counts);

} // namespace dicegame
