#pragma once

#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// Values one graph at a time by expectiminimax: a chance node is worth the mean of its edges, and a choice
/// the best of them. That is one Bellman update of the graph's root. Each node's bounds are rounded outwards,
/// so they hold for real numbers. It is for one thread.
class graph_valuer {
public:
  using node = graph_shape::node;

  /// Returns the value of the root. `value_of_leaf` is given the number of each leaf.
  bounds evaluate(graph_view graph, const objective& wanted, const auto& value_of_leaf) {
    fill_leaves(graph, wanted, value_of_leaf);
    return evaluate_nodes();
  }

  /// As `evaluate`, but `pick` makes the choices. It may ask what the edges of its choice are worth.
  bounds follow(graph_view graph, const objective& wanted, const auto& value_of_leaf,
                const move_picker& pick) {
    fill_leaves(graph, wanted, value_of_leaf);
    return follow_nodes(pick);
  }

  // The functions below read the values that the last `evaluate` or `follow` left. Its graph and its
  // objective must last.

  bounds value_of(const node& at) const { return values_[at.slot]; }
  /// The value of its target, plus what that step adds to the objective.
  bounds worth_of_edge(std::size_t edge) const;

  /// The move that a solved player makes: the first edge within the tolerance of what `evaluate` found.
  std::size_t first_good_move(const node& at) const;
  /// The edge of that set which is worth most, or least, with no tolerance.
  std::size_t best_move(const node& at, const move_set& among, policy wanted) const;
  /// Drops from `moves` those that are not within the tolerance of the best of them. Returns the best.
  std::size_t keep_good_moves(const node& at, move_set& moves) const;
  /// The chance that play passes through each slot, if the moves are made that are best by the bounds on that
  /// side.
  std::span<const double> chances_of_slots(bound_side by);

private:
  void fill_leaves(graph_view graph, const objective& wanted, const auto& value_of_leaf) {
    shape_ = graph.shape.get();
    wanted_ = &wanted;
    if (values_.size() < shape_->slots()) values_.resize(shape_->slots());
    const bool counts_turns = wanted.what == objective::kind::turns;
    for (std::size_t i = 0; i < graph.leaves.size(); ++i) {
      const graph_shape::leaf each = shape_->leaves[i];
      values_[each.slot] = value_of_leaf(graph.leaves[i]) + (counts_turns && each.starts_turn ? 1.0 : 0.0);
    }
  }

  auto with_worth_of_edges(const auto& work) const;
  bounds evaluate_nodes();
  bounds follow_nodes(const move_picker& pick);
  bounds mean_at(const node& at, const auto& worth) const;
  std::size_t edge_that_gave_value(const node& at, bound_side by) const;
  /// The worth of an edge as one number, of which that seat wants more.
  double merit_of(std::size_t edge, policy wanted) const;

  const graph_shape* shape_ = nullptr;
  const objective* wanted_ = nullptr;
  std::vector<bounds> values_;  // by slot, with the turn that starts there
  std::vector<double> reached_; // by slot: the result of `chances_of_slots`
};

} // namespace dicegame::turns
