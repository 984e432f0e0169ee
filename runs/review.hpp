// What mistakes a player makes, beside perfect play.
#pragma once

#include "formats/stored/record.hpp"
#include "games/review.hpp"
#include "runs/active_run.hpp"

namespace dicegame::runs {

/// Is told of each player, on another thread. That player is the first of the match.
using review_listener = std::function<void(const match&, const player_review&)>;

/// The computer players, or `only` that one. Throws bad_input if there is none.
std::vector<player> players_to_review(const plan& played, const std::optional<std::string>& only);

/// Compares them with perfect play. Those that cannot be asked about every position play so many `games`.
/// Throws bad_input.
void review_players(active_run& current, std::span<const player> players, std::uint64_t games,
                    const review_listener& show);

/// The same for the moves that those players made in one game. The run must be of its rules and seats.
void review_record(active_run& current, const formats::recorded_game& recorded,
                   const std::vector<game_event>& events, const std::vector<int>& players,
                   const review_listener& show);

} // namespace dicegame::runs
