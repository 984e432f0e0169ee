// Many games, which are counted and not narrated.
#pragma once

#include "actors/study/coordinator.hpp"
#include "runs/active_run.hpp"

namespace dicegame::runs {

struct study_options {
  std::map<std::uint64_t, tally> resumed = {}; // by match: its games from 0 on, or all if it needs one table
  /// It is called on the calling thread, and may throw run_failure.
  std::function<void(const actors::ledger&, double seconds_played)> on_tick = {};
  actors::row_listener on_rows = {}; // needed if the run lists its games
};

/// Plays every game of the run's matches, on its threads and nodes. A match that has already been forfeited
/// is not played, and exact figures are kept. The result's time leaves out solving and learning. Throws
/// bad_input.
void play_study(active_run& current, study_options options = {});

} // namespace dicegame::runs
