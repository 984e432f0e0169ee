#pragma once

#include "actors/runtime/owned_actor.hpp"
#include "actors/setup.hpp"
#include "actors/study/ledger.hpp"
#include "base/address.hpp"

#include <atomic>

namespace dicegame::actors {

/// Gets the games of the matches that list them, in order, on any thread. The study waits for it. A match
/// that has to start again gives its first games twice.
using row_listener = std::function<void(const match&, const game_rows&)>;

struct study_setup {
  engine& host;
  std::shared_ptr<caches> cached;
  plan played;
  std::uint64_t first_match = 0;
  std::uint64_t end_match = 1;
  int threads = 1; // 0 leaves all that it can to `nodes`
  std::vector<address> nodes = {};
  std::optional<std::size_t> batch = {};
  row_listener on_rows = {};
};

/// What the coordinator shows to the thread that waits for it.
struct study_board {
  ledger accounts;
  std::atomic<bool> is_over = false;

  std::mutex mutex;            // for `work`
  std::vector<node_work> work; // this process first
};

/// Spawns the coordinator, which plays what the board's ledger lacks, and then wakes the engine.
owned_actor start_study(study_setup setup, std::shared_ptr<study_board> board);

} // namespace dicegame::actors
