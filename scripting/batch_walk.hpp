#pragma once

#include "games/turns/runtime_rules.hpp"
#include "scripting/worker.hpp"

namespace dicegame::scripting {

/// Does `runtime_rules::play_ahead` by walking through the worker's memory. Python is asked about all the new
/// steps at once, since a question for each would cost more than the step.
void walk_batch(worker& python, const turns::runtime_rules& rules, detail::turn_lanes& table,
                std::span<turns::runtime_rules::lane_in_play> lanes);

} // namespace dicegame::scripting
