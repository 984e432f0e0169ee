#include "games/turns/exact/graph_valuer.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

/// Step 1 of the proof in component.cpp. A sum whose terms have each been rounded at most n times is off by
/// at most n × `unit_roundoff` × the sum of their magnitudes, to first order. Where all the terms have one
/// sign, that is the magnitude of the `value` itself, and `magnitude_of_terms` may be left at 0.
bounds rounded_outwards(bounds value, const graph_list::node& of, bounds magnitude_of_terms) {
  constexpr bounds outwards{-unit_roundoff, unit_roundoff};
  const int roundings = of.roundings;
  return value + outwards * static_cast<double>(roundings) * larger(magnitude_of_terms, magnitude(value));
}

/// Multiplying by this makes every seat a maximiser.
double sign_of(policy wanted) {
  return wanted == policy::maximises ? 1 : -1;
}

/// The least that a move can be worth, and still count as good as the best.
double as_good_as(double best) {
  return best - limits::move_tolerance * std::max(1.0, std::abs(best));
}

/// The solver's innermost loop, so it is compiled once for each kind of reward.
template <objective::kind What>
bounds evaluate_nodes_for(const objective& wanted, const graph_list& graphs, std::size_t graph,
                          const bounds* values, bounds* out) {
  using enum objective::kind;
  constexpr bool can_be_negative = What == points || What == payoff || What == note;
  const std::uint32_t* const targets = graphs.targets.data();
  const auto worth = [&](std::size_t edge) {
    return with_reward(values[slot_of(targets[edge])], What, wanted, graphs, edge);
  };

  const double* chance = graphs.chances.data() + graphs.starts[graph].chance;
  std::size_t edge = graphs.starts[graph].edge;
  for (const graph_list::node& node : graphs.nodes_of(graph)) {
    const std::size_t end_edge = edge + node.edge_count;
    bounds value{};
    bounds magnitude_of_terms{};
    if (node.is_chance_node()) {
      for (; edge < end_edge; ++edge, ++chance) {
        const bounds term = worth(edge) * *chance;
        value += term;
        if constexpr (can_be_negative) magnitude_of_terms += magnitude(term);
      }
    } else {
      const double sign = sign_of(node.picks);
      bounds best = sign * worth(edge);
      for (++edge; edge < end_edge; ++edge) best = larger(best, sign * worth(edge));
      value = sign * best;
    }
    *out++ = rounded_outwards(value, node, magnitude_of_terms);
  }
  return out[-1];
}

} // namespace

bounds graph_valuer::evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* out) {
  using enum objective::kind;
  const objective& wanted = *wanted_;
  const bounds* const values = values_.data();
  if (wanted.is_chance()) return evaluate_nodes_for<wins>(wanted, graphs, graph, values, out); // no rewards
  if (wanted.what == turns) return evaluate_nodes_for<turns>(wanted, graphs, graph, values, out);
  if (wanted.what == points) return evaluate_nodes_for<points>(wanted, graphs, graph, values, out);
  if (wanted.what == payoff) return evaluate_nodes_for<payoff>(wanted, graphs, graph, values, out);
  if (wanted.what == note) return evaluate_nodes_for<note>(wanted, graphs, graph, values, out);
  return evaluate_nodes_for<steps>(wanted, graphs, graph, values, out);
}

bounds graph_valuer::follow_nodes(const graph_list& graphs, std::size_t graph, bounds* out,
                                  const move_picker& pick) {
  graph_list::offsets at = graphs.starts[graph];
  for (const graph_list::node& node : graphs.nodes_of(graph)) {
    const std::size_t end_edge = at.edge + node.edge_count;
    bounds value{};
    bounds magnitude_of_terms{};
    if (node.is_chance_node()) {
      for (std::size_t edge = at.edge; edge < end_edge; ++edge, ++at.chance) {
        const bounds term = worth_of_edge(graphs, edge) * graphs.chances[at.chance];
        value += term;
        magnitude_of_terms += magnitude(term);
      }
    } else {
      value = worth_of_edge(graphs, pick({at.node, at.edge, end_edge, node.picks}));
    }
    *out++ = rounded_outwards(value, node, magnitude_of_terms);
    at.edge = end_edge;
    ++at.node;
  }
  return out[-1];
}

double graph_valuer::merit_of(const graph_list& graphs, std::size_t edge, policy wanted) const {
  return sign_of(wanted) * middle(worth_of_edge(graphs, edge));
}

std::size_t graph_valuer::first_good_move(const graph_list& graphs, std::size_t graph,
                                          const choice_node& at) const {
  const std::size_t slot = graphs.leaves_of(graph).size() + at.node - graphs.starts[graph].node;
  const double enough = as_good_as(sign_of(at.picks) * middle(values_[slot]));
  std::size_t edge = at.first_edge;
  while (edge < at.end_edge - 1 && merit_of(graphs, edge, at.picks) < enough) ++edge;
  return edge;
}

std::size_t graph_valuer::best_move(const graph_list& graphs, const choice_node& at, const move_set& among,
                                    policy wanted) const {
  std::size_t best = first_move(at, among);
  for (std::size_t edge = best + 1; edge < at.end_edge; ++edge)
    if (among[edge] && merit_of(graphs, edge, wanted) > merit_of(graphs, best, wanted)) best = edge;
  return best;
}

std::size_t graph_valuer::keep_good_moves(const graph_list& graphs, const choice_node& at,
                                          move_set& moves) const {
  const policy wanted = at.policy_for(*wanted_);
  const std::size_t best = best_move(graphs, at, moves, wanted);
  const double enough = as_good_as(merit_of(graphs, best, wanted));
  for (std::size_t edge = at.first_edge; edge < at.end_edge; ++edge)
    if (merit_of(graphs, edge, wanted) < enough) moves[edge] = false;
  return best;
}

// Hands each node's chance on to its edges, from the root backwards. The lower and the upper bound each
// follow their own best moves, which can differ where moves are nearly equal.
std::span<const bounds> graph_valuer::chances_of_slots(const graph_list& graphs, std::size_t graph) {
  const std::size_t leaf_count = graphs.leaves_of(graph).size();
  const std::span nodes = graphs.nodes_of(graph);
  reached_.assign(leaf_count + nodes.size(), bounds{});
  reached_.back() = exactly(1);
  graph_list::offsets at = graphs.starts[graph + 1];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const std::size_t end_edge = at.edge;
    at.edge -= nodes[i].edge_count;
    at.chance -= nodes[i].chance_count();
    const bounds arriving = reached_[leaf_count + i];
    if (lower(arriving) + upper(arriving) == 0) continue;
    if (nodes[i].is_chance_node()) {
      for (std::size_t edge = at.edge, chance = at.chance; edge < end_edge; ++edge, ++chance)
        reached_[slot_of(graphs.targets[edge])] += arriving * graphs.chances[chance];
      continue;
    }

    // All goes to the first edge that is worth as much as the node, but for the node's outward rounding.
    const bounds best = values_[leaf_count + i];
    constexpr double roundings_of_tie = 4; // with room to spare, since a slope need not be exact
    const bounds rounding = roundings_of_tie * unit_roundoff * magnitude(best);
    bounds not_handed_on = arriving;
    for (std::size_t edge = at.edge; edge < end_edge; ++edge) {
      const bounds gap = magnitude(worth_of_edge(graphs, edge) - best);
      const bounds taken = gap <= rounding ? not_handed_on : bounds{};
      reached_[slot_of(graphs.targets[edge])] += taken;
      not_handed_on -= taken;
    }
  }
  return reached_;
}

} // namespace dicegame::turns
