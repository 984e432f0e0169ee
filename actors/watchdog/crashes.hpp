#pragma once

#include "actors/watchdog/rules_hangs.hpp"
#include "actors/watchdog/workers.hpp"

namespace dicegame::actors {

/// A thread that has crashed is parked, as base/crashes.hpp tells. This finds out whose code it was running.
std::optional<stoppage> find_crash(const std::vector<worker_activity>& workers,
                                   const std::vector<std::shared_ptr<watched_rules>>& rules);

} // namespace dicegame::actors
