#pragma once

#include "base/crew.hpp"
#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// A kept position with its graph.
struct kept_graph {
  std::uint32_t number;
  std::uint32_t graph;
  const graph_list* graphs;
};

/// Thrown with a position at which the bounds do not meet.
struct endless {
  std::uint32_t number;
};

/// What a component is solved with, and into.
struct value_tables {
  const problem& given;
  std::vector<std::vector<bounds>> of_figure; // by kept position
  std::vector<graph_valuer> valuers;          // by worker
};

/// From this size on, a component's sweeps are worth sharing out.
inline constexpr std::size_t large_component = 1 << 15;

/// Works out every figure for positions that all lead to each other, once all else that they lead to is
/// solved. They are swept in the order given. A large component needs the `whole` crew, and any other only
/// that `worker`.
void solve_component(std::vector<kept_graph> members, value_tables& values, crew& whole, int worker);

} // namespace dicegame::turns
