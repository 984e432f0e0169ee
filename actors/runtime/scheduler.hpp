// Our scheduling policy for CAF. An actor runs on the thread that woke it, so a table stays on one core with
// its columns in that core's cache, and its messages take no lock. CAF's work stealing moves actors about and
// polls while idle; its work sharing takes a lock for each message.
#pragma once

#include <caf/fwd.hpp>

namespace dicegame::actors {

/// With so many jobs waiting, which is more than the largest Pig table has, a message's receiver runs first.
inline constexpr std::size_t crowd = 64;

class worker_list;

void use_table_scheduler(caf::actor_system_config& config, int threads, worker_list& watched);

} // namespace dicegame::actors
