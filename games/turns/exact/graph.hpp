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
    policy kind : 2;          // a throw is at_random, and then each edge has a chance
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
  /// Adds a graph that leads straight to an ending.
  void append_ending(std::uint16_t winners, bool has_points);

  std::vector<extent> starts{1};
  std::vector<std::uint32_t> leaves;
  std::vector<node> nodes;
  column<std::uint32_t> edges;
  column<double> chances;
  column<int> points; // of each edge, if the game scores them
};

/// A node at which the solver picks the move.
struct choice_node {
  std::size_t node; // in the list's `nodes`
  std::size_t first_edge;
  std::size_t end_edge;
  policy kind;

  /// Whether its seat wants more of an objective, or less. Only about wins do two seats disagree.
  policy towards(objective::kind which) const {
    if (which == objective::kind::wins) return kind;
    return which == objective::kind::points ? policy::maximises : policy::minimises;
  }
};

/// Returns the edge that is taken.
using move_picker = std::function<std::size_t(const choice_node&)>;

/// A flag for each edge of a `graph_list`.
using move_set = std::vector<bool>;

/// The edge. The set must have one of that choice's moves.
inline std::size_t first_move(const choice_node& at, const move_set& among) {
  std::size_t edge = at.first_edge;
  while (!among[edge]) ++edge;
  return edge;
}

/// Works out one objective over graphs.
class graph_valuer {
public:
  /// `of_leaf(leaf)` gives the bounds of each leaf in turn. Returns those of the graph's own position.
  bounds evaluate(const graph_list& graphs, std::size_t graph, objective::kind what, const auto& of_leaf) {
    what_ = what;
    return evaluate_nodes(graphs, graph, fill_leaves(graphs, graph, of_leaf));
  }

  /// The same for the moves that `pick` makes, which may ask what the edges of its choice are worth.
  bounds follow(const graph_list& graphs, std::size_t graph, objective::kind what, const auto& of_leaf,
                const move_picker& pick) {
    what_ = what;
    return follow_nodes(graphs, graph, fill_leaves(graphs, graph, of_leaf), pick);
  }

  // These are of the graph that was evaluated last.

  bounds of_slot(std::size_t slot) const { return slots_[slot]; }
  bounds worth_of_edge(const graph_list& graphs, std::size_t edge) const {
    const bounds after = slots_[graphs.edges[edge] & ~graph_list::starts_turn];
    if (what_ == objective::kind::points) return after + static_cast<double>(graphs.points[edge]);
    if (what_ == objective::kind::steps) return after + 1.0;
    return what_ == objective::kind::turns ? after + static_cast<double>(graphs.edges[edge] >> 31) : after;
  }
  /// Among those within the tolerance of the best, the first.
  std::size_t best_edge(const graph_list& graphs, const graph_list::node& choice, std::size_t slot,
                        std::size_t first_edge) const;
  /// The edge that is worth most or least, with no tolerance.
  std::size_t best_move(const graph_list& graphs, const choice_node& at, const move_set& among,
                        policy wanted) const;
  /// Drops the moves that are not within the tolerance of the best of them, which it returns.
  std::size_t keep_best_moves(const graph_list& graphs, const choice_node& at, move_set& moves) const;
  /// That the best moves lead through each. A graph that has no choices need not have been evaluated.
  std::span<const bounds> chances_of_slots(const graph_list& graphs, std::size_t graph);
  /// Adds what is left of it when only the best moves are made.
  void add_best_play(const graph_list& graphs, std::size_t graph, graph_list& out);
  /// The same for the moves that `pick` makes. The graph need not have been evaluated.
  void add_play(const graph_list& graphs, std::size_t graph, const move_picker& pick, graph_list& out);

private:
  /// Returns the slot of the first node.
  bounds* fill_leaves(const graph_list& graphs, std::size_t graph, const auto& of_leaf) {
    const std::size_t needed = graphs.leaves_of(graph).size() + graphs.nodes_of(graph).size();
    if (slots_.size() < needed) slots_.resize(needed);
    bounds* slot = slots_.data();
    for (const std::uint32_t leaf : graphs.leaves_of(graph)) *slot++ = of_leaf(leaf);
    return slot;
  }

  bounds evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* slot);
  bounds follow_nodes(const graph_list& graphs, std::size_t graph, bounds* slot, const move_picker& pick);

  objective::kind what_ = objective::kind::wins;
  std::vector<bounds> slots_;
  std::vector<bounds> reached_;
  std::vector<std::uint32_t> new_slots_;
  std::vector<graph_list::extent> firsts_;
};

} // namespace dicegame::turns
