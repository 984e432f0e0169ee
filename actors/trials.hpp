// `dicegame check --players`: each custom player answers a few questions before a long run.
#pragma once

#include "actors/active_run.hpp"

namespace dicegame::actors {

struct tried_player {
  std::string name;
  std::optional<fault> problem = {};
  double answers_per_second = 0;
  double seconds_in_run = 0; // its thinking in all its matches
};

/// Calls `show` for each entry with a custom player, on another thread. Returns the seconds that the run's
/// custom players would take on its threads.
double try_players(active_run& current, const std::function<void(const tried_player&)>& show);

} // namespace dicegame::actors
