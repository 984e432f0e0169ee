#include "actors/watchdog/crashes.hpp"

namespace dicegame::actors {

std::optional<stoppage> find_crash(const std::vector<worker_activity>& workers,
                                   const std::vector<std::shared_ptr<watched_rules>>& rules) {
  if (const std::optional<std::string> crash = untrapped_crash())
    return stoppage{*crash +
                    " outside any player's turn, as on a thread of its own; correct it, or give its players "
                    "`isolate = true` to find out whose it is"};
  for (const std::shared_ptr<watched_rules>& each : rules)
    if (const std::optional<std::string> cause = each->watch.crash()) return each->blame(*cause);
  for (const worker_activity& each : workers)
    if (each.crash_signal != 0)
      return each.blame_owner(describe_crash(each.crash_signal),
                              "that ends the run, so correct it, or contain it with `isolate = true`");
  return std::nullopt;
}

} // namespace dicegame::actors
