#pragma once

#include "actors/watchdog/workers.hpp"

namespace dicegame::actors {

/// Notices a player's code that keeps a worker for longer than its timeout.
class player_hang_watch {
public:
  /// Call it at each `limits::watchdog_tick`.
  std::optional<stoppage> find_hang(const std::vector<worker_activity>& workers);

  /// Whether, at the last look, a worker had been kept by code that may not be this player's.
  bool is_another_stalled(const seat_setup& seat) const;

private:
  struct stall {
    worker_activity last_seen;
    std::chrono::microseconds length{0};
  };

  mutable std::mutex mutex_;
  std::vector<stall> stalls_; // by worker
};

} // namespace dicegame::actors
