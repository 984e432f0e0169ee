// Many games, which are counted and not narrated.
#pragma once

#include "actors/study/coordinator.hpp"
#include "runs/active_run.hpp"

namespace dicegame::runs {

struct study_options {
  std::map<std::uint64_t, tally> resumed = {}; // by match: its games from 0 on, or all if it needs one table
  std::function<void(const actors::ledger&)> on_tick = {}; // on the calling thread; may throw run_failure
  actors::row_listener on_rows = {};                       // needed if the run lists its games
};

/// Plays every game of the run's matches, on its threads and nodes. A match that has already been forfeited
/// is not played, and exact figures are kept. Throws bad_input.
void play_study(active_run& current, study_options options = {});

} // namespace dicegame::runs
