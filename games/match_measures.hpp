// Which measures a match has. A game's facts declare its standard ones. Its notes are known only from the
// figures that a match came to.
#pragma once

#include "games/result.hpp"

#include <set>

namespace dicegame {

// What a player is judged by: one that is alone, or that player of a match. Nothing if it aims to win.
std::optional<measure> measure_of(aim judged_by);
std::optional<measure> measure_of(const match& game, std::size_t player);

/// The measures that a game declares: the length, each player's, and each seat's.
std::vector<measure> standard_measures(const game_facts& facts, std::size_t players);

/// Looks in both the match's tally and its exact figures.
std::set<measure> notes_in(const match_result& played_match);

/// If the tally lacks that measure, the distribution that it would have: zeros for a note, and else nothing.
distribution distribution_of(const match& game, const tally& counts, const measure& measured);

/// Whether some games of that match could have given this tally, which came from a file or a peer.
bool could_be_of(const match& game, const tally& counts);

/// What is wrong with the names that the rules gave the notes and moves of that tally, if anything. It
/// completes "the rules". Each table checks its own names, but only the sum of their tallies has them all.
std::optional<std::string> flaw_in_names(const tally& counts);

} // namespace dicegame
