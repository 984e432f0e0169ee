#pragma once

#include "games/turns/exact/component.hpp"

namespace dicegame::turns {

/// As `solve_component`, but for several objectives, and for members that play may never leave. It notes
/// those in `tables.traps`.
void solve_by_policy_iteration(std::span<const kept_graph> members, value_tables& tables,
                               thread_pool& threads, int worker);

} // namespace dicegame::turns
