#pragma once

#include "base/value.hpp"

namespace dicegame::turns {

/// How a game ended, for a player that learns from it.
struct episode {
  int seat;
  value fields; // of the last position, as that seat sees it
  std::vector<int> points;
  bool is_unfinished;
  double reward = 0; // by the game's aim
};

} // namespace dicegame::turns
