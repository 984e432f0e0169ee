#pragma once

#include "games/turns/exact/graph.hpp"
#include "games/turns/exact/linear_system.hpp"

namespace dicegame::turns {

/// A kept position with its graph.
struct kept_graph {
  std::uint32_t number;
  std::uint32_t graph;
  const graph_list* graphs;

  std::span<const std::uint32_t> leaves() const { return graphs->leaves_of(graph); }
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
  std::vector<std::uint32_t> places = {};     // of each kept position, in the component that is being solved
};

/// Works out every figure for positions that all lead to each other, once all else that they lead to is
/// solved. They are swept in the order given. A large component needs the `whole` crew, and any other only
/// that `worker`.
void solve_component(std::vector<kept_graph> members, value_tables& tables, crew& whole, int worker);

} // namespace dicegame::turns
