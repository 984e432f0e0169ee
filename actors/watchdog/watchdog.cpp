#include "actors/watchdog/watchdog.hpp"

#include "actors/watchdog/crashes.hpp"

namespace dicegame::actors {

std::optional<stoppage> watchdog::inspect() {
  const std::vector<worker_activity> running = workers.look();
  if (auto crash = find_crash(running, rules.all())) return crash;
  if (auto hang = rules.find_hang()) return hang;
  return players.find_hang(running);
}

} // namespace dicegame::actors
