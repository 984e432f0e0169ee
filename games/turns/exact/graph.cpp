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
template <figure::kind What>
bounds evaluate_all(const graph_list& graphs, std::size_t graph, const bounds* slots, bounds* slot) {
  constexpr bounds outward{-0x1p-53, 0x1p-53};
  const graph_list::extent& start = graphs.starts[graph];
  const std::uint32_t* const edges = graphs.edges.data();
  const int* const points = graphs.points.data();
  const double* chance = graphs.chances.data() + start.chances;
  const auto worth = [&](std::size_t edge) {
    const bounds after = slots[edges[edge] & slot_bits];
    if constexpr (What == figure::kind::points) return after + static_cast<double>(points[edge]);
    if constexpr (What == figure::kind::turns) return after + static_cast<double>(edges[edge] >> 31);
    return after;
  };

  std::size_t edge = start.edges;
  for (const node& each :
       std::span{&graphs.nodes[start.nodes], graphs.starts[graph + 1].nodes - start.nodes}) {
    const std::size_t end = edge + each.edges;
    bounds value{};
    bounds size{};
    if (each.kind == conduct::at_random) {
      for (; edge < end; ++edge) {
        const bounds term = worth(edge) * *chance++;
        value += term;
        if constexpr (What == figure::kind::points) size += larger(term, -term);
      }
    } else {
      const double sign = each.kind == conduct::maximises ? 1 : -1;
      for (value = sign * worth(edge++); edge < end; ++edge) value = larger(value, sign * worth(edge));
      value *= sign;
    }
    *slot++ = value + outward * static_cast<double>(static_cast<int>(each.terms)) *
                          larger(size, larger(value, -value));
  }
  return slot[-1];
}

} // namespace

double figure::at_ending(std::uint16_t winners) const {
  if (what == kind::no_winner) return winners == 0 ? 1 : 0;
  if (what != kind::wins) return 0;
  return winners == 0 ? worth_of_no_winner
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

bounds graph_valuer::evaluate_nodes(const graph_list& graphs, std::size_t graph, bounds* slot) {
  if (what_ == figure::kind::points)
    return evaluate_all<figure::kind::points>(graphs, graph, slots_.data(), slot);
  if (what_ == figure::kind::turns)
    return evaluate_all<figure::kind::turns>(graphs, graph, slots_.data(), slot);
  return evaluate_all<figure::kind::wins>(graphs, graph, slots_.data(), slot);
}

double graph_valuer::value_of_edge(const graph_list& graphs, std::size_t edge) const {
  const double after = middle(slots_[graphs.edges[edge] & slot_bits]);
  if (what_ == figure::kind::points) return after + graphs.points[edge];
  return what_ == figure::kind::turns ? after + (graphs.edges[edge] >> 31) : after;
}

std::size_t graph_valuer::best_edge(const graph_list& graphs, const node& choice,
                                    std::size_t first_edge) const {
  const double sign = choice.kind == conduct::maximises ? 1 : -1;
  double best = sign * value_of_edge(graphs, first_edge);
  for (std::size_t edge = first_edge + 1; edge < first_edge + choice.edges; ++edge)
    best = std::max(best, sign * value_of_edge(graphs, edge));
  const double enough = best - limits::move_tolerance * std::max(1.0, std::abs(best));
  while (sign * value_of_edge(graphs, first_edge) < enough) ++first_edge;
  return first_edge;
}

void graph_valuer::add_best_play(const graph_list& graphs, std::size_t graph, graph_list& out) {
  const std::span<const std::uint32_t> leaves = graphs.leaves_of(graph);
  const std::span nodes{&graphs.nodes[graphs.starts[graph].nodes],
                        graphs.starts[graph + 1].nodes - graphs.starts[graph].nodes};

  // Backwards, to mark what is still reached, and to note each node's first edge that is left.
  new_slots_.assign(leaves.size() + nodes.size(), 0);
  new_slots_.back() = 1;
  firsts_.resize(nodes.size());
  graph_list::extent at = graphs.starts[graph + 1];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const bool is_throw = nodes[i].kind == conduct::at_random;
    at.edges -= nodes[i].edges;
    at.chances -= is_throw ? nodes[i].edges : 0;
    if (new_slots_[leaves.size() + i] == 0) continue;
    firsts_[i] = at;
    if (!is_throw) firsts_[i].edges = best_edge(graphs, nodes[i], at.edges);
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
    if (kept.kind != conduct::at_random) kept.edges = 1;
    const auto copy = [&](auto& to, const auto& from, std::size_t first) {
      to.insert(to.end(), &from[first], &from[first] + kept.edges);
    };
    for (const std::uint32_t edge : std::span{&graphs.edges[firsts_[i].edges], kept.edges})
      out.edges.push_back(new_slots_[edge & slot_bits] | (edge & graph_list::starts_turn));
    if (kept.kind == conduct::at_random) copy(out.chances, graphs.chances, firsts_[i].chances);
    if (!graphs.points.empty()) copy(out.points, graphs.points, firsts_[i].edges);
  }
  out.close();
}

} // namespace dicegame::turns
