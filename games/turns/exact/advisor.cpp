#include "games/turns/exact/advisor.hpp"

#include "base/limits.hpp"

#include <cstring>

namespace dicegame::turns {

advisor::advisor(solved_game game)
    : game_(std::move(game)), ranked_(ranked_objectives(given(), game_.found->used)),
      valued_(given().rules.code->state_bytes),
      explorer_(explorer::looking_ahead(given(), game_.found->kept, valued_, shapes_)),
      valuers_(ranked_.size()), padded_state_(valued_.words()) {}

std::vector<double> advisor::values_of_moves(const std::byte* state, objective::kind what) {
  forget_if_full();
  look_from(in_words(state));
  const graph_valuer& valuer = valuers_.at(rank_of(what));
  const graph_shape::node& at = shape_ahead().root();
  std::vector<double> values;
  for (std::size_t edge = at.first_edge; edge < at.end_edge(); ++edge)
    values.push_back(middle(valuer.worth_of_edge(edge)));
  return values;
}

double advisor::worth_to(int seat, double value) const {
  const bool is_second = given().is_duel() && given().seats[seat] == policy::minimises;
  return is_second ? game_.found->opposed.to_second(value) : value;
}

// Each place goes to the move that a solved player would make if it had only those that are left.
std::vector<detail::move_index> advisor::moves_best_first(const std::byte* state) {
  forget_if_full();
  look_from(in_words(state));
  const graph_shape::node& at = shape_ahead().root();
  move_set left(at.end_edge(), true);
  std::vector<detail::move_index> order(at.edge_count);
  for (detail::move_index& move : order) {
    move_set good = left;
    for (const graph_valuer& each : valuers_) each.keep_good_moves(at, good);
    move = first_move(at, good) - at.first_edge;
    left[at.first_edge + move] = false;
  }
  return order;
}

// Nothing is forgotten on the way, or a position could be visited twice.
void advisor::visit_choices(int seat, const choice_visitor& visit) {
  std::uint32_t visited = 0;
  for (std::uint32_t kept = 0; kept < game_.found->kept.size(); ++kept) {
    look_from(game_.found->kept[kept]);
    for (; visited < valued_.size(); ++visited)
      if (const auto [chooser, move] = decisions_[visited]; chooser == seat)
        visit(state_in(valued_[visited]), move, first_objective_at(visited));
    if (2 * bytes() > given().most_bytes) refuse_as_too_large(given(), visited);
  }
}

/// Its index among the ranked objectives, or their count if it is none of them.
std::size_t advisor::rank_of(objective::kind what) const {
  return std::ranges::find(ranked_, what, &objective::what) - ranked_.begin();
}

/// The solver stops counting turns where a game gets stuck, so here they are made infinite.
double advisor::first_objective_at(std::uint32_t number) const {
  const auto value = [&](objective::kind what) {
    return middle(values_[number * ranked_.size() + rank_of(what)]);
  };
  const objective::kind first = given().objectives[0].what;
  const bool may_never_end =
      ranks_moves_by(objective::kind::endless) && value(objective::kind::endless) > limits::move_tolerance;
  if (first == objective::kind::turns && may_never_end) return std::numeric_limits<double>::infinity();
  return value(first);
}

// A position's value is the same wherever the look ahead began, so forgetting changes no move.
void advisor::forget_if_full() {
  if (bytes() <= limits::valued_positions_bytes) return;
  valued_ = state_set{given().rules.code->state_bytes};
  decisions_.clear();
  values_.clear();
}

/// A copy, filled up with zeros to a whole number of words. It lasts until the next call.
const word* advisor::in_words(const std::byte* state) {
  std::memcpy(padded_state_.data(), state, given().rules.code->state_bytes);
  return padded_state_.data();
}

/// Its number among the valued positions. It is valued first, if need be.
std::uint32_t advisor::number_of(const std::byte* state) {
  const word* const padded = in_words(state);
  if (const std::uint32_t number = valued_.find(padded); number != state_set::absent) return number;
  forget_if_full();
  look_from(padded);
  return valued_.find(padded);
}

/// Values and remembers all that lies between that state and the positions that already have a value.
void advisor::look_from(const word* state) {
  shapes_.forget_unused();
  exploration found = explorer_.explore({&state, 1});
  if (!found.unnumbered_leaves.empty()) refuse_as_unsolved();
  ahead_ = std::move(found.graphs);
  if (ranked_.size() > 1) good_moves_.assign(shape_ahead().targets.size(), true);
  for (std::size_t rank = 0; rank < ranked_.size(); ++rank) evaluate(rank);

  for (std::size_t node = 0; node < found.details.size(); ++node) {
    const std::uint32_t number = valued_.add(&found.node_states[node * valued_.words()]);
    const bool was_valued_before = number < decisions_.size();
    if (was_valued_before) continue;
    const exploration::node_details& details = found.details[node];
    const graph_shape::node& at = shape_ahead().nodes[node];
    decisions_.push_back({details.chooser, move_at(at, details)});
    for (const graph_valuer& each : valuers_) values_.push_back(each.value_of(at));
  }
}

// This and `move_at` must pick the moves as the solver did: by value iteration if there is one ranked
// objective, and else by policy iteration.
void advisor::evaluate(std::size_t rank) {
  const objective& wanted = ranked_[rank];
  const solution& solved = *game_.found;
  const auto value_of_leaf = [&](std::uint32_t leaf) {
    if (is_ending(leaf)) return exactly(wanted.at_ending(ending_at(leaf)));
    if (leaf < solved.kept.size()) return exactly(solved.values[leaf * ranked_.size() + rank]);
    return values_[(leaf - solved.kept.size()) * ranked_.size() + rank];
  };
  graph_valuer& valuer = valuers_[rank];
  if (ranked_.size() == 1)
    valuer.evaluate(ahead_[0], wanted, value_of_leaf);
  else
    valuer.follow(ahead_[0], wanted, value_of_leaf,
                  [&](const graph_shape::node& at) { return valuer.keep_good_moves(at, good_moves_); });
}

detail::move_index advisor::move_at(const graph_shape::node& at,
                                    const exploration::node_details& details) const {
  if (at.is_chance_node()) return details.answer;
  const std::size_t edge =
      ranked_.size() == 1 ? valuers_[0].first_good_move(at) : first_move(at, good_moves_);
  return edge - at.first_edge;
}

} // namespace dicegame::turns
