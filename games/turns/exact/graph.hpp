// All that can happen between one kept position and the next ones.
#pragma once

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

  std::size_t size() const { return starts.size() - 1; }
  std::size_t bytes() const;
  std::span<const std::uint32_t> leaves_of(std::size_t graph) const {
    return {leaves.data() + starts[graph].leaves, leaves.data() + starts[graph + 1].leaves};
  }

  /// Ends the graph that has been added to the vectors.
  void close();
  void append(const graph_list& from, std::size_t graph);

  std::vector<extent> starts{1};
  std::vector<std::uint32_t> leaves;
  std::vector<node> nodes;
  std::vector<std::uint32_t> edges;
  std::vector<double> chances;
  std::vector<int> points; // of each edge, if the game scores them
};

/// Works out one figure over graphs.
class graph_valuer {
public:
  /// `kept(number)` gives the bounds of a kept position. Returns those of the graph's own.
  bounds evaluate(const graph_list& graphs, std::size_t graph, const figure& wanted, const auto& kept) {
    const std::size_t needed =
        graphs.leaves_of(graph).size() + graphs.starts[graph + 1].nodes - graphs.starts[graph].nodes;
    if (slots_.size() < needed) slots_.resize(needed);
    bounds* slot = slots_.data();
    for (const std::uint32_t leaf : graphs.leaves_of(graph))
      *slot++ = (leaf & graph_list::ending) != 0 ? bounds{} + wanted.at_ending(leaf) : kept(leaf);
    what_ = wanted.what;
    return evaluate_nodes(graphs, graph, slot);
  }

  // These are of the graph that was evaluated last.

  bounds of_slot(std::size_t slot) const { return slots_[slot]; }
  double value_of_edge(const graph_list& graphs, std::size_t edge) const;
  /// Among those within the tolerance of the best, the first.
  std::size_t best_edge(const graph_list& graphs, const graph_list::node& choice,
                        std::size_t first_edge) const;
  /// Adds what is left of it when only the best moves are made.
  void add_best_play(const graph_list& graphs, std::size_t graph, graph_list& out);

private:
  bounds evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* slot);

  figure::kind what_ = figure::kind::wins;
  std::vector<bounds> slots_;
  std::vector<std::uint32_t> new_slots_;
  std::vector<graph_list::extent> firsts_;
};

} // namespace dicegame::turns
