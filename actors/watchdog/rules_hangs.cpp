#include "actors/watchdog/rules_hangs.hpp"

namespace dicegame::actors {

rules_fault watched_rules::in_match(rules_fault found) const {
  found.match = table->game->id;
  return found;
}

stoppage watched_rules::blame(const std::string& cause) const {
  const rules_fault found = in_match(turns::fault_in(rules, watch.progress, cause));
  return {found.cause, found, table};
}

void rules_hang_watch::add(const std::shared_ptr<watched_rules>& rules) {
  const std::lock_guard lock{mutex_};
  watched_.push_back(rules);
}

std::vector<std::shared_ptr<watched_rules>> rules_hang_watch::all() {
  const std::lock_guard lock{mutex_};
  std::erase_if(watched_, std::mem_fn(&std::weak_ptr<watched_rules>::expired));
  std::vector<std::shared_ptr<watched_rules>> living;
  for (const std::weak_ptr<watched_rules>& each : watched_)
    if (auto rules = each.lock()) living.push_back(std::move(rules));
  return living;
}

std::optional<stoppage> rules_hang_watch::find_hang() {
  bool is_any_stalled = false;
  for (const std::shared_ptr<watched_rules>& each : all()) {
    if (const auto cause = each->watch.look_for_hang(limits::watchdog_tick)) return each->blame(*cause);
    is_any_stalled |= each->watch.is_stalled();
  }
  is_any_stalled_ = is_any_stalled;
  return std::nullopt;
}

} // namespace dicegame::actors
