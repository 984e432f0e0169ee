// Notices users' code that has crashed or never returns. Its thread is lost either way, so all that is left
// is to say whose it was.
#pragma once

#include "actors/watchdog/player_hangs.hpp"
#include "actors/watchdog/rules_hangs.hpp"

namespace dicegame::actors {

struct watchdog {
  explicit watchdog(bool is_isolated) : workers(is_isolated) {}

  /// Call it at each `limits::watchdog_tick`. It counts ticks rather than reading a clock, so that a process
  /// that was suspended blames no one.
  std::optional<stoppage> inspect();

  /// Whether code that is not this player's has kept a thread for a while, so that its own may have to wait.
  bool is_held_up(const seat_setup& seat) const {
    return rules.is_any_stalled() || players.is_another_stalled(seat);
  }

  worker_list workers;
  player_hang_watch players;
  rules_hang_watch rules;
};

} // namespace dicegame::actors
