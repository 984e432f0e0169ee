#pragma once

#include "actors/active_run.hpp"
#include "actors/study/ledger.hpp"

namespace dicegame::actors {

struct study_options {
  std::map<std::uint64_t, tally> resumed = {}; // by match: its games from 0 on, or all if it needs one table
  std::function<void(const ledger&)> on_tick = {}; // on the calling thread; may throw run_failure
};

/// Plays every game of the run's matches, on its threads and nodes. A match that has already been forfeited
/// is not played, and exact figures are kept. Throws bad_input.
void play_study(active_run& current, study_options options = {});

} // namespace dicegame::actors
