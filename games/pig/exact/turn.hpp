// One turn under a given policy, reduced to the ways in which it can end.
#pragma once

#include "games/pig/exact/roll_odds.hpp"
#include "games/pig/policy.hpp"

#include <vector>

namespace dicegame::pig {

/// The chance of each way in which a turn can end.
struct turn_ends {
  struct bank {
    double chance;
    int score;
  };

  std::vector<bank> banks; // holds that raise the score, short of the goal
  double win = 0;
  double wipe = 0;
  double pass = 0;  // the scores stay as they were: a bust, or a hold at 0
  double leave = 0; // all but a pass; it is summed, because 1 - pass would lose digits
};

/// Carries the chance of each turn total forwards, from 0 up. It keeps its buffers from one turn to the next.
class turn_tracer {
public:
  turn_tracer(const roll_odds& odds, int goal);

  /// The result is valid until the next call.
  const turn_ends& trace(const policy& player, int own, int other);

private:
  void hold(double chance, int own, int turn_total);
  void roll(double chance, int turn_total);

  roll_odds odds_;
  int goal_;
  std::vector<double> reach_; // the chance of each turn total; all zero between calls
  turn_ends ends_;
};

} // namespace dicegame::pig
