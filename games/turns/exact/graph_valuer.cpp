#include "games/turns/exact/graph_valuer.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

/// Step 1 of the proof in component.cpp. A sum whose terms have each been rounded at most n times is off by
/// at most n × `unit_roundoff` × the sum of their magnitudes, to first order. Where all the terms have one
/// sign, that is the magnitude of the sum itself.
bounds rounded_outwards(bounds value, const graph_shape::node& of, bounds magnitude_of_terms) {
  constexpr bounds outwards{-unit_roundoff, unit_roundoff};
  return value + outwards * static_cast<double>(of.roundings) * magnitude_of_terms;
}

/// A choice has one term, which is rounded once.
bounds rounded_outwards(bounds best) {
  return best + bounds{-unit_roundoff, unit_roundoff} * magnitude(best);
}

/// Multiplying by this makes every seat a maximiser.
double sign_of(policy wanted) {
  return wanted == policy::maximises ? 1 : -1;
}

/// The least that a move can be worth, and still count as good as the best.
double as_good_as(double best) {
  return best - limits::move_tolerance * std::max(1.0, std::abs(best));
}

/// Works out the worth of edges, for one kind of objective.
template <objective::kind What>
struct edge_worths {
  using enum objective::kind;
  static constexpr bool can_be_negative = What == points || What == payoff || What == note;
  static constexpr bool counts_turns = What == turns;

  bounds operator()(std::size_t edge) const {
    const bounds after = values[targets[edge]];
    if constexpr (What == points) return after + static_cast<double>(rewards[edge]);
    if constexpr (What == note)
      return after + static_cast<double>(wanted->at_stake->yields.amount(rewards[edge], wanted->column));
    if constexpr (What == steps) return after + 1.0;
    return after;
  }

  const bounds* values;
  const std::uint32_t* targets;
  const int* rewards;
  const objective* wanted;
};

} // namespace

/// Calls `work` with the objective's `edge_worths`, so that the solver's innermost loops are compiled once
/// for each kind.
auto graph_valuer::with_worth_of_edges(const auto& work) const {
  using enum objective::kind;
  const auto as = [&]<objective::kind What>(edge_worths<What> /*kind*/) {
    return work(edge_worths<What>{values_.data(), shape_->targets.data(), shape_->rewards.data(), wanted_});
  };
  if (wanted_->is_chance()) return as(edge_worths<wins>{});
  if (wanted_->what == turns) return as(edge_worths<turns>{});
  if (wanted_->what == points) return as(edge_worths<points>{});
  if (wanted_->what == payoff) return as(edge_worths<payoff>{});
  if (wanted_->what == note) return as(edge_worths<note>{});
  return as(edge_worths<steps>{});
}

bounds graph_valuer::worth_of_edge(std::size_t edge) const {
  return with_worth_of_edges([&](auto worth) { return worth(edge); });
}

inline bounds graph_valuer::mean_at(const node& at, const auto& worth) const {
  bounds mean{};
  bounds magnitude_of_terms{};
  std::size_t edge = at.first_edge;
  for (const double chance : shape_->chances_of(at)) {
    const bounds term = worth(edge++) * chance;
    mean += term;
    if (worth.can_be_negative) magnitude_of_terms += magnitude(term);
  }
  if (worth.counts_turns && at.starts_turn) mean += 1.0;
  return rounded_outwards(mean, at, worth.can_be_negative ? magnitude_of_terms : magnitude(mean));
}

bounds graph_valuer::evaluate_nodes() {
  return with_worth_of_edges([&](auto worth) {
    const auto best_at = [&](const node& at, auto better_of) {
      bounds best = worth(at.first_edge);
      for (std::size_t edge = at.first_edge + 1; edge < at.end_edge(); ++edge)
        best = better_of(best, worth(edge));
      return rounded_outwards(best);
    };
    for (const node& at : shape_->nodes)
      values_[at.slot] = at.is_chance_node()             ? mean_at(at, worth)
                         : at.picks == policy::maximises ? best_at(at, larger)
                                                         : best_at(at, smaller);
    return value_of(shape_->root());
  });
}

bounds graph_valuer::follow_nodes(const move_picker& pick) {
  return with_worth_of_edges([&](auto worth) {
    for (const node& at : shape_->nodes)
      values_[at.slot] = at.is_chance_node() ? mean_at(at, worth) : rounded_outwards(worth(pick(at)));
    return value_of(shape_->root());
  });
}

double graph_valuer::merit_of(std::size_t edge, policy wanted) const {
  return sign_of(wanted) * middle(worth_of_edge(edge));
}

std::size_t graph_valuer::first_good_move(const node& at) const {
  const double sign = sign_of(at.picks);
  const double enough = as_good_as(sign * middle(value_of(at)));
  return with_worth_of_edges([&](auto worth) {
    std::size_t edge = at.first_edge;
    while (edge < at.end_edge() - 1 && sign * middle(worth(edge)) < enough) ++edge;
    return edge;
  });
}

std::size_t graph_valuer::best_move(const node& at, const move_set& among, policy wanted) const {
  std::size_t best = first_move(at, among);
  for (std::size_t edge = best + 1; edge < at.end_edge(); ++edge)
    if (among[edge] && merit_of(edge, wanted) > merit_of(best, wanted)) best = edge;
  return best;
}

std::size_t graph_valuer::keep_good_moves(const node& at, move_set& moves) const {
  const policy wanted = at.policy_for(*wanted_);
  const std::size_t best = best_move(at, moves, wanted);
  const double enough = as_good_as(merit_of(best, wanted));
  for (std::size_t edge = at.first_edge; edge < at.end_edge(); ++edge)
    if (merit_of(edge, wanted) < enough) moves[edge] = false;
  return best;
}

/// The first edge that is worth as much as the node, but for the node's outward rounding.
inline std::size_t graph_valuer::edge_that_gave_value(const node& at, bound_side by) const {
  constexpr double roundings_of_tie = 4; // with room to spare, since a slope need not be exact
  const double best = value_of(at)[by];
  const double rounding = roundings_of_tie * unit_roundoff * std::abs(best);
  return with_worth_of_edges([&](auto worth) {
    std::size_t edge = at.first_edge;
    while (edge < at.end_edge() - 1 && std::abs(worth(edge)[by] - best) > rounding) ++edge;
    return edge;
  });
}

std::span<const double> graph_valuer::chances_of_slots(bound_side by) {
  const auto best_edge = [&](const node& at) { return edge_that_gave_value(at, by); };
  find_chances_of_slots(*shape_, best_edge, reached_);
  return reached_;
}

} // namespace dicegame::turns
