#pragma once

#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// Fixes a policy in a graph: it leaves one move at each choice, and drops all that play can no longer reach.
/// The graphs of a component so become a Markov chain. It keeps its buffers between graphs, so it is for one
/// thread.
class graph_pruner {
public:
  /// Adds to `out` what is left of that graph when `pick` makes the choices.
  void append_pruned(const graph_list& graphs, std::size_t graph, const move_picker& pick, graph_list& out);

private:
  void mark_reached(const graph_list& graphs, std::size_t graph, const move_picker& pick);
  void copy_reached(const graph_list& graphs, std::size_t graph, graph_list& out);

  struct slot_fate {
    bool is_reached = false;
    std::uint32_t new_slot = 0;
  };

  /// The edges that are left to a node: all those of a chance node, or else the one that was picked.
  struct edges_left {
    std::uint32_t first_edge;
    std::uint32_t first_chance;
    std::uint32_t count;
  };

  std::vector<slot_fate> fates_;       // by slot
  std::vector<edges_left> edges_left_; // by node of the graph
};

} // namespace dicegame::turns
