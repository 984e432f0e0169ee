// The best move in every position, in one pass from the goal backwards.
#pragma once

#include "games/pig/exact/roll_odds.hpp"
#include "games/pig/policy.hpp"

#include <span>

namespace dicegame::pig {

struct best_play {
  policy moves;
  double tie_loss = 0; // the most win chance that any one hold on a tie gives away
};

/// Plays as player 0, against `opponent` or, if that is null, against itself. `restart_chances` is taken as
/// the mover's win chance at each restart, which is a position that a wipe leads to.
best_play find_best_play(const roll_odds& odds, int goal, const policy* opponent,
                         std::span<const double> restart_chances);

} // namespace dicegame::pig
