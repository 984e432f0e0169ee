#include "games/turns/exact/graph.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

using node = graph_list::node;

constexpr std::uint32_t slot_bits = ~graph_list::starts_turn;

bounds larger(bounds one, bounds other) {
  return one > other ? one : other;
}

// Each sum is widened by the most that rounding can have moved it, so the bounds hold for real numbers.
bounds widened(bounds sum, const node& summed, bounds size_of_terms) {
  constexpr bounds outward{-0x1p-53, 0x1p-53};
  return sum + outward * static_cast<double>(static_cast<int>(summed.terms)) *
                   larger(size_of_terms, larger(sum, -sum));
}

double sign_of(policy wanted) {
  return wanted == policy::maximises ? 1 : -1;
}

/// The least that a move can be worth, and still count as good as the best.
double as_good_as(double best) {
  return best - limits::move_tolerance * std::max(1.0, std::abs(best));
}

template <objective::kind What>
bounds evaluate_all(const graph_list& graphs, std::size_t graph, const bounds* slots, bounds* slot) {
  const graph_list::extent& start = graphs.starts[graph];
  const std::uint32_t* const edges = graphs.edges.data();
  const int* const points = graphs.points.data();
  const double* chance = graphs.chances.data() + start.chances;
  const auto worth = [&](std::size_t edge) {
    const bounds after = slots[edges[edge] & slot_bits];
    if constexpr (What == objective::kind::points) return after + static_cast<double>(points[edge]);
    if constexpr (What == objective::kind::turns) return after + static_cast<double>(edges[edge] >> 31);
    if constexpr (What == objective::kind::steps) return after + 1.0;
    return after;
  };

  std::size_t edge = start.edges;
  for (const node& each : graphs.nodes_of(graph)) {
    const std::size_t end = edge + each.edges;
    bounds value{};
    bounds size{};
    if (each.kind == policy::at_random) {
      for (; edge < end; ++edge) {
        const bounds term = worth(edge) * *chance++;
        value += term;
        if constexpr (What == objective::kind::points) size += larger(term, -term);
      }
    } else {
      const double sign = sign_of(each.kind);
      for (value = sign * worth(edge++); edge < end; ++edge) value = larger(value, sign * worth(edge));
      value *= sign;
    }
    *slot++ = widened(value, each, size);
  }
  return slot[-1];
}

} // namespace

double objective::at_ending(std::uint16_t winners) const {
  const bool has_no_winner = winners == 0 || winners == never_ends;
  if (what == kind::endless) return winners == never_ends ? 1 : 0;
  if (what == kind::no_winner) return has_no_winner ? 1 : 0;
  if (what != kind::wins) return 0;
  return has_no_winner ? worth_of_no_winner
                       : (winners >> seat & 1) / static_cast<double>(std::popcount(winners));
}

std::size_t graph_list::bytes() const {
  const auto of = [](const auto&... parts) { return ((parts.capacity() * sizeof(parts[0])) + ...); };
  return sizeof *this + of(starts, leaves, nodes, edges, chances, points);
}

void graph_list::close() {
  const auto size_of = [](const auto& part) { return static_cast<std::uint32_t>(part.size()); };
  starts.push_back({size_of(leaves), size_of(nodes), size_of(edges), size_of(chances)});
}

void graph_list::append(const graph_list& from, std::size_t graph) {
  const auto copy = [&](auto graph_list::*part, std::uint32_t extent::*start) {
    (this->*part)
        .insert((this->*part).end(), (from.*part).begin() + from.starts[graph].*start,
                (from.*part).begin() + from.starts[graph + 1].*start);
  };
  copy(&graph_list::leaves, &extent::leaves);
  copy(&graph_list::nodes, &extent::nodes);
  copy(&graph_list::edges, &extent::edges);
  copy(&graph_list::chances, &extent::chances);
  if (!from.points.empty()) copy(&graph_list::points, &extent::edges);
  close();
}

void graph_list::append_ending(std::uint16_t winners, bool has_points) {
  leaves.push_back(ending | winners);
  nodes.push_back(node{1, 1, policy::at_random});
  edges.push_back(0);
  chances.push_back(1);
  if (has_points) points.push_back(0);
  close();
}

bounds graph_valuer::evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* slot) {
  if (what_ == objective::kind::points)
    return evaluate_all<objective::kind::points>(graphs, graph, slots_.data(), slot);
  if (what_ == objective::kind::turns)
    return evaluate_all<objective::kind::turns>(graphs, graph, slots_.data(), slot);
  if (what_ == objective::kind::steps)
    return evaluate_all<objective::kind::steps>(graphs, graph, slots_.data(), slot);
  return evaluate_all<objective::kind::wins>(graphs, graph, slots_.data(), slot);
}

bounds graph_valuer::follow_nodes(const graph_list& graphs, std::size_t graph, bounds* slot,
                                  const move_picker& pick) {
  graph_list::extent at = graphs.starts[graph];
  for (const node& each : graphs.nodes_of(graph)) {
    const std::size_t end = at.edges + each.edges;
    bounds value{};
    bounds size{};
    if (each.kind == policy::at_random) {
      for (std::size_t edge = at.edges; edge < end; ++edge) {
        const bounds term = worth_of_edge(graphs, edge) * graphs.chances[at.chances++];
        value += term;
        size += larger(term, -term);
      }
    } else {
      value = worth_of_edge(graphs, pick({at.nodes, at.edges, end, each.kind}));
    }
    *slot++ = widened(value, each, size);
    at.edges = end;
    ++at.nodes;
  }
  return slot[-1];
}

std::size_t graph_valuer::best_move(const graph_list& graphs, const choice_node& at, const move_set& among,
                                    policy wanted) const {
  const auto merit = [&](std::size_t edge) { return sign_of(wanted) * middle(worth_of_edge(graphs, edge)); };
  std::size_t best = first_move(at, among);
  for (std::size_t edge = best + 1; edge < at.end_edge; ++edge)
    if (among[edge] && merit(edge) > merit(best)) best = edge;
  return best;
}

std::size_t graph_valuer::keep_best_moves(const graph_list& graphs, const choice_node& at,
                                          move_set& moves) const {
  const policy wanted = at.towards(what_);
  const auto merit = [&](std::size_t edge) { return sign_of(wanted) * middle(worth_of_edge(graphs, edge)); };
  const std::size_t best = best_move(graphs, at, moves, wanted);
  const double enough = as_good_as(merit(best));
  for (std::size_t edge = at.first_edge; edge < at.end_edge; ++edge)
    if (merit(edge) < enough) moves[edge] = false;
  return best;
}

std::size_t graph_valuer::best_edge(const graph_list& graphs, const node& choice, std::size_t slot,
                                    std::size_t first_edge) const {
  const double sign = sign_of(choice.kind);
  const double enough = as_good_as(sign * middle(slots_[slot]));
  const std::size_t last = first_edge + choice.edges - 1;
  while (first_edge < last && sign * middle(worth_of_edge(graphs, first_edge)) < enough) ++first_edge;
  return first_edge;
}

// Each bound follows its own best moves, which are not the same where moves are nearly equal.
std::span<const bounds> graph_valuer::chances_of_slots(const graph_list& graphs, std::size_t graph) {
  const std::size_t leaves = graphs.leaves_of(graph).size();
  const std::span nodes = graphs.nodes_of(graph);
  reached_.assign(leaves + nodes.size(), bounds{});
  reached_.back() += 1;
  graph_list::extent at = graphs.starts[graph + 1];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const std::size_t end = std::exchange(at.edges, at.edges - nodes[i].edges);
    at.chances -= nodes[i].kind == policy::at_random ? nodes[i].edges : 0;
    bounds left = reached_[leaves + i];
    if (left[0] + left[1] == 0) continue;
    if (nodes[i].kind == policy::at_random) {
      for (std::size_t edge = at.edges, chance = at.chances; edge < end; ++edge, ++chance)
        reached_[graphs.edges[edge] & slot_bits] += left * graphs.chances[chance];
      continue;
    }
    const bounds best = slots_[leaves + i];
    const bounds rounding = 0x1p-51 * larger(best, -best);
    for (std::size_t edge = at.edges; edge < end; ++edge) {
      const bounds gap = worth_of_edge(graphs, edge) - best;
      const bounds taken = larger(gap, -gap) <= rounding ? left : bounds{};
      reached_[graphs.edges[edge] & slot_bits] += taken;
      left -= taken;
    }
  }
  return reached_;
}

void graph_valuer::add_best_play(const graph_list& graphs, std::size_t graph, graph_list& out) {
  const auto best = [&](const choice_node& at) {
    const std::size_t slot = graphs.leaves_of(graph).size() + at.node - graphs.starts[graph].nodes;
    return best_edge(graphs, graphs.nodes[at.node], slot, at.first_edge);
  };
  add_play(graphs, graph, std::ref(best), out);
}

void graph_valuer::add_play(const graph_list& graphs, std::size_t graph, const move_picker& pick,
                            graph_list& out) {
  const std::span<const std::uint32_t> leaves = graphs.leaves_of(graph);
  const std::span nodes = graphs.nodes_of(graph);

  // Backwards, to mark what is still reached, and to note each node's first edge that is left.
  new_slots_.assign(leaves.size() + nodes.size(), 0);
  new_slots_.back() = 1;
  firsts_.resize(nodes.size());
  graph_list::extent at = graphs.starts[graph + 1];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const bool is_throw = nodes[i].kind == policy::at_random;
    at.edges -= nodes[i].edges;
    at.chances -= is_throw ? nodes[i].edges : 0;
    if (new_slots_[leaves.size() + i] == 0) continue;
    firsts_[i] = at;
    if (!is_throw)
      firsts_[i].edges =
          pick({graphs.starts[graph].nodes + i, at.edges, at.edges + nodes[i].edges, nodes[i].kind});
    for (const std::uint32_t edge : std::span{&graphs.edges[firsts_[i].edges], is_throw ? nodes[i].edges : 1})
      new_slots_[edge & slot_bits] = 1;
  }

  std::uint32_t slots = 0;
  for (std::size_t i = 0; i < leaves.size(); ++i)
    if (new_slots_[i] != 0) {
      new_slots_[i] = slots++;
      out.leaves.push_back(leaves[i]);
    }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (new_slots_[leaves.size() + i] == 0) continue;
    new_slots_[leaves.size() + i] = slots++;
    node& kept = out.nodes.emplace_back(nodes[i]);
    if (kept.kind != policy::at_random) kept.edges = 1;
    const auto copy = [&](auto& to, const auto& from, std::size_t first) {
      to.insert(to.end(), &from[first], &from[first] + kept.edges);
    };
    for (const std::uint32_t edge : std::span{&graphs.edges[firsts_[i].edges], kept.edges})
      out.edges.push_back(new_slots_[edge & slot_bits] | (edge & graph_list::starts_turn));
    if (kept.kind == policy::at_random) copy(out.chances, graphs.chances, firsts_[i].chances);
    if (!graphs.points.empty()) copy(out.points, graphs.points, firsts_[i].edges);
  }
  out.close();
}

} // namespace dicegame::turns
