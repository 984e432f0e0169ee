#pragma once

#include "base/thread_pool.hpp"
#include "games/turns/exact/value_tables.hpp"

namespace dicegame::turns {

/// Finds proven bounds on every objective in `tables` for the members of a strongly connected component. All
/// else that they lead to must be solved. There may be one ranked objective, or none. A large component uses
/// all the `threads`, and any other only the calling `worker`. Throws endless_play if the bounds do not meet.
void solve_by_value_iteration(std::vector<kept_graph> members, value_tables& tables, thread_pool& threads,
                              int worker);

/// Policy evaluation. It does as `solve_by_value_iteration`, but for graphs that have one move left at each
/// choice, and only for the objectives from index `first` up to `end`. Play must surely leave the component.
void evaluate_policy(std::vector<kept_graph> members, std::size_t first, std::size_t end,
                     value_tables& tables, thread_pool& threads, int worker);

} // namespace dicegame::turns
