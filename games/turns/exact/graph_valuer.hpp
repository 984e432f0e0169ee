#pragma once

#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// The worth of an edge: the value `after` it, plus what that step adds to the objective.
/// `what` is the objective's own, and is passed apart so that a loop can be compiled for each kind.
inline bounds with_reward(bounds after, objective::kind what, const objective& wanted,
                          const graph_list& graphs, std::size_t edge) {
  if (what == objective::kind::points) return after + static_cast<double>(graphs.rewards[edge]);
  if (what == objective::kind::note)
    return after + static_cast<double>(wanted.at_stake->yields.amount(graphs.rewards[edge], wanted.column));
  if (what == objective::kind::turns)
    return after + static_cast<double>(turns_started_at(graphs.targets[edge]));
  if (what == objective::kind::steps) return after + 1.0;
  return after;
}

/// Values one graph at a time by expectiminimax: a chance node is worth the mean of its edges, and a choice
/// the best of them. That is one Bellman update of the graph's root. Each node's bounds are rounded outwards,
/// so they hold for real numbers. It is for one thread.
class graph_valuer {
public:
  /// Returns the value of the root. `value_of_leaf(leaf)` is called once for each leaf, in order.
  bounds evaluate(const graph_list& graphs, std::size_t graph, const objective& wanted,
                  const auto& value_of_leaf) {
    wanted_ = &wanted;
    return evaluate_nodes(graphs, graph, fill_leaves(graphs, graph, value_of_leaf));
  }

  /// As `evaluate`, but `pick` makes the choices. It may ask what the edges of its choice are worth.
  bounds follow(const graph_list& graphs, std::size_t graph, const objective& wanted,
                const auto& value_of_leaf, const move_picker& pick) {
    wanted_ = &wanted;
    return follow_nodes(graphs, graph, fill_leaves(graphs, graph, value_of_leaf), pick);
  }

  // The functions below read the values that the last `evaluate` or `follow` left. Its objective must last.

  bounds value_of_slot(std::size_t slot) const { return values_[slot]; }
  bounds worth_of_edge(const graph_list& graphs, std::size_t edge) const {
    return with_reward(values_[slot_of(graphs.targets[edge])], wanted_->what, *wanted_, graphs, edge);
  }

  /// The move that a solved player makes: the first edge within the tolerance of what `evaluate` found.
  std::size_t first_good_move(const graph_list& graphs, std::size_t graph, const choice_node& at) const;
  /// The edge of that set which is worth most, or least, with no tolerance.
  std::size_t best_move(const graph_list& graphs, const choice_node& at, const move_set& among,
                        policy wanted) const;
  /// Drops from `moves` those that are not within the tolerance of the best of them. Returns the best.
  std::size_t keep_good_moves(const graph_list& graphs, const choice_node& at, move_set& moves) const;
  /// The chance that play passes through each slot if the best moves are made. A graph of chance nodes alone
  /// need not have been evaluated.
  std::span<const bounds> chances_of_slots(const graph_list& graphs, std::size_t graph);

private:
  /// Returns where the value of the first node goes.
  bounds* fill_leaves(const graph_list& graphs, std::size_t graph, const auto& value_of_leaf) {
    const std::size_t slots = graphs.leaves_of(graph).size() + graphs.nodes_of(graph).size();
    if (values_.size() < slots) values_.resize(slots);
    bounds* out = values_.data();
    for (const std::uint32_t leaf : graphs.leaves_of(graph)) *out++ = value_of_leaf(leaf);
    return out;
  }

  bounds evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* out);
  bounds follow_nodes(const graph_list& graphs, std::size_t graph, bounds* out, const move_picker& pick);
  /// The worth of an edge as one number, of which that seat wants more.
  double merit_of(const graph_list& graphs, std::size_t edge, policy wanted) const;

  const objective* wanted_ = nullptr;
  std::vector<bounds> values_;  // by slot
  std::vector<bounds> reached_; // by slot: the result of `chances_of_slots`
};

} // namespace dicegame::turns
