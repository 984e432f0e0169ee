// Pig at any number of seats, for players that never look at each other's scores. Each then plays a game of
// its own, and the first to finish wins.
#pragma once

#include "games/pig/exact/solver.hpp"

namespace dicegame::pig {

bool ignores_others(const policy& moves);

struct seated_policy {
  std::shared_ptr<const policy> moves;
  int score = 0; // at the start
};

struct seat_odds {
  std::vector<double> wins; // by seat
  double turns = 0;
};

/// Throws bad_input if the game might never end, or takes too long to follow.
seat_odds odds_of_seats(const outcome_table& outcomes, const std::vector<seated_policy>& seats);

} // namespace dicegame::pig
