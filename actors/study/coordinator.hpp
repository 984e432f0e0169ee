#pragma once

#include "actors/active_run.hpp"
#include "actors/study/range_dealer.hpp"

namespace dicegame::actors {

/// What the study's actor shows to the thread that waits for it.
struct study_board {
  ledger accounts;
  std::atomic<bool> is_over = false;

  std::mutex mutex;
  std::vector<node_work> work; // this process first
};

/// Spawns the actor that hands out ranges and adds up tallies. It stops when the result is let go.
std::shared_ptr<void> start_coordinator(active_run& current, std::shared_ptr<study_board> board);

} // namespace dicegame::actors
