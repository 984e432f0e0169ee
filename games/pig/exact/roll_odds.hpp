// An outcome table in the form that the solvers read.
#pragma once

#include "games/pig/outcomes.hpp"

#include <vector>

namespace dicegame::pig {

/// A roll of 0 points changes nothing, so `gains`, `bust` and `wipe` are chances among the other rolls.
struct roll_odds {
  struct gain {
    double chance;
    int points;
  };

  roll_odds(const outcome_table& outcomes, int goal);

  int most_points() const { return gains.empty() ? 0 : gains.front().points; }

  std::vector<gain> gains; // one for each number of points, most first; none is above the goal
  double bust = 0;
  double wipe = 0;
  double change = 0; // the chance of any roll but one of 0 points
};

} // namespace dicegame::pig
