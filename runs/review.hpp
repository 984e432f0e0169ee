// What mistakes a player makes, beside perfect play.
#pragma once

#include "games/review.hpp"
#include "runs/active_run.hpp"

namespace dicegame::runs {

/// The computer players, or `only` that one. Throws bad_input if there is none.
std::vector<player> players_to_review(const plan& played, const std::optional<std::string>& only);

/// Compares them with perfect play. Those that cannot be asked about every position play so many `games`. It
/// calls `show` for each, on another thread. Throws bad_input.
void review_players(active_run& current, const catalogue& strategies, std::span<const player> players,
                    std::uint64_t games, const std::function<void(const match&, const player_review&)>& show);

} // namespace dicegame::runs
