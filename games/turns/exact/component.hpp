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
  std::vector<objective> objectives;             // the objectives, and then the problem's own objectives
  std::size_t ranked;                            // none if the solver picks no moves
  std::vector<std::vector<bounds>> of_objective; // by kept position
  std::vector<graph_valuer> valuers;             // by worker
  std::vector<std::uint32_t> places = {}; // of each kept position, in the component that is being solved
  /// Only in policy iteration: for each kept position, one that play may come to and never end from, or
  /// absent.
  std::vector<std::uint32_t> traps = {};
};

/// Works out every objective for positions that all lead to each other, once all else that they lead to is
/// solved: the objective for the best moves there are, and the others for the moves that a solved player
/// makes. They are swept in the order given. A large component needs the `whole` thread_pool, and any other
/// only that `worker`.
void solve_component(std::vector<kept_graph> members, value_tables& tables, thread_pool& threads, int worker);

/// The same for the objectives from `first` up to `end`, in graphs that have one move left at each choice.
void evaluate_component(std::vector<kept_graph> members, std::size_t first, std::size_t end,
                        value_tables& tables, thread_pool& threads, int worker);

} // namespace dicegame::turns
