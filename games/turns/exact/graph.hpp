// All that can happen between one kept position and the next ones.
#pragma once

#include "games/column.hpp"
#include "games/turns/exact/problem.hpp"

namespace dicegame::turns {

/// The graphs of several kept positions, end to end. Each has a slot for each of its leaves, and then for
/// each of its nodes. An edge leads to an earlier slot, so the kept position's own node comes last.
struct graph_list {
  static constexpr std::uint32_t ending =
      1U << 31; // in a leaf, beside the winners; any other is a kept position
  static constexpr std::uint32_t starts_turn = 1U << 31; // in an edge, beside its slot

  struct node {
    std::uint32_t edges;
    std::uint32_t terms : 30; // before equal outcomes were merged, which bounds the rounding
    conduct kind : 2;         // a throw is at_random, and then each edge has a chance
  };

  struct extent {
    std::uint32_t leaves = 0;
    std::uint32_t nodes = 0;
    std::uint32_t edges = 0;
    std::uint32_t chances = 0;
  };

  std::size_t bytes() const;
  std::span<const std::uint32_t> leaves_of(std::size_t graph) const {
    return {leaves.data() + starts[graph].leaves, leaves.data() + starts[graph + 1].leaves};
  }

  std::span<const node> nodes_of(std::size_t graph) const {
    return {nodes.data() + starts[graph].nodes, nodes.data() + starts[graph + 1].nodes};
  }

  /// Ends the graph that has been added to the vectors.
  void close();
  void append(const graph_list& from, std::size_t graph);

  std::vector<extent> starts{1};
  std::vector<std::uint32_t> leaves;
  std::vector<node> nodes;
  column<std::uint32_t> edges;
  column<double> chances;
  column<int> points; // of each edge, if the game scores them
};

/// Works out one figure over graphs.
class graph_valuer {
public:
  /// `of_leaf(leaf)` gives the bounds of each leaf in turn. Returns those of the graph's own position.
  bounds evaluate(const graph_list& graphs, std::size_t graph, figure::kind what, const auto& of_leaf) {
    const std::size_t needed = graphs.leaves_of(graph).size() + graphs.nodes_of(graph).size();
    if (slots_.size() < needed) slots_.resize(needed);
    bounds* slot = slots_.data();
    for (const std::uint32_t leaf : graphs.leaves_of(graph)) *slot++ = of_leaf(leaf);
    what_ = what;
    return evaluate_nodes(graphs, graph, slot);
  }

  // These are of the graph that was evaluated last.

  bounds of_slot(std::size_t slot) const { return slots_[slot]; }
  bounds worth_of_edge(const graph_list& graphs, std::size_t edge) const {
    const bounds after = slots_[graphs.edges[edge] & ~graph_list::starts_turn];
    if (what_ == figure::kind::points) return after + static_cast<double>(graphs.points[edge]);
    return what_ == figure::kind::turns ? after + static_cast<double>(graphs.edges[edge] >> 31) : after;
  }
  /// Among those within the tolerance of the best, the first.
  std::size_t best_edge(const graph_list& graphs, const graph_list::node& choice, std::size_t slot,
                        std::size_t first_edge) const;
  /// That the best moves lead through each. A graph that has no choices need not have been evaluated.
  std::span<const bounds> chances_of_slots(const graph_list& graphs, std::size_t graph);
  /// Adds what is left of it when only the best moves are made.
  void add_best_play(const graph_list& graphs, std::size_t graph, graph_list& out);

private:
  bounds evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* slot);

  figure::kind what_ = figure::kind::wins;
  std::vector<bounds> slots_;
  std::vector<bounds> reached_;
  std::vector<std::uint32_t> new_slots_;
  std::vector<graph_list::extent> firsts_;
};

} // namespace dicegame::turns
