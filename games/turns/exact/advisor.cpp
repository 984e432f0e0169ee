#include "games/turns/exact/advisor.hpp"

#include "base/limits.hpp"

#include <cstring>

namespace dicegame::turns {

advisor::advisor(solved_game game)
    : game_(std::move(game)), objectives_(ranked_objectives(given(), game_.found->used)),
      valued_(given().rules.code->state_bytes), explorer_(given(), game_.found->kept, 0, &valued_),
      valuers_(objectives_.size()), padded_(valued_.words()) {}

std::size_t advisor::place_of(objective::kind which) const {
  return std::ranges::find(objectives_, which, &objective::what) - objectives_.begin();
}

choice_node advisor::choice_looked_from() const {
  const graph_list::node& own = ahead_.nodes.back();
  return {ahead_.nodes.size() - 1, ahead_.edges.size() - own.edges, ahead_.edges.size(), own.kind};
}

std::vector<double> advisor::values_of_moves(const std::byte* state, objective::kind which) {
  forget_if_full();
  look_from(in_words(state));
  const graph_valuer& valuer = valuers_.at(place_of(which));
  std::vector<double> values;
  for (std::size_t edge = choice_looked_from().first_edge; edge < ahead_.edges.size(); ++edge)
    values.push_back(middle(valuer.worth_of_edge(ahead_, edge)));
  return values;
}

std::vector<detail::move_index> advisor::moves_best_first(const std::byte* state) {
  forget_if_full();
  look_from(in_words(state));
  const choice_node at = choice_looked_from();
  move_set left(at.end_edge, true);
  std::vector<detail::move_index> order(at.end_edge - at.first_edge);
  for (detail::move_index& move : order) {
    move_set best = left;
    for (const graph_valuer& each : valuers_) each.keep_best_moves(ahead_, at, best);
    move = first_move(at, best) - at.first_edge;
    left[at.first_edge + move] = false;
  }
  return order;
}

// A position's value is the same wherever the look began, so what is remembered changes no move.
std::uint32_t advisor::number_of(const std::byte* state) {
  const word* const padded = in_words(state);
  if (const std::uint32_t number = valued_.find(padded); number != state_set::absent) return number;
  forget_if_full();
  look_from(padded);
  return valued_.find(padded);
}

double advisor::first_objective_at(std::uint32_t number) const {
  const auto value = [&](objective::kind what) {
    return middle(values_[number * objectives_.size() + place_of(what)]);
  };
  const objective::kind first = given().objectives[0].what;
  const bool may_never_end =
      ranks_moves_by(objective::kind::endless) && value(objective::kind::endless) > limits::move_tolerance;
  return first == objective::kind::turns && may_never_end ? std::numeric_limits<double>::infinity()
                                                          : value(first);
}

void advisor::visit_choices(int seat, const choice_visitor& visit) {
  for (std::uint32_t kept = 0, visited = 0; kept < game_.found->kept.size(); ++kept) {
    look_from(game_.found->kept[kept]);
    for (; visited < valued_.size(); ++visited)
      if (const auto [chooser, move] = decisions_[visited]; chooser == seat)
        visit(reinterpret_cast<const std::byte*>(valued_[visited]), move, first_objective_at(visited));
    if (2 * bytes() > given().most_bytes) refuse_as_too_large(given(), visited);
  }
}

void advisor::forget_if_full() {
  if (bytes() <= limits::valued_positions_bytes) return;
  valued_ = state_set{given().rules.code->state_bytes};
  decisions_.clear();
  values_.clear();
}

const word* advisor::in_words(const std::byte* state) {
  std::memcpy(padded_.data(), state, given().rules.code->state_bytes);
  return padded_.data();
}

void advisor::look_from(const word* state) {
  exploration found = explorer_.explore({&state, 1});
  if (!found.new_leaves.empty())
    throw run_failure{
        "a game left the positions that were solved, so its rules or a pure player depend on more "
        "than the state; `dicegame check` tries the rules"};
  ahead_ = std::move(found.graphs);
  if (objectives_.size() > 1) best_moves_.assign(ahead_.edges.size(), true);
  for (std::size_t which = 0; which < objectives_.size(); ++which) evaluate(which);

  for (std::size_t i = 0; i < found.inner.size(); ++i) {
    if (valued_.add(&found.inner_states[i * valued_.words()]) < decisions_.size()) continue;
    const auto [slot, first_edge, chooser, answer] = found.inner[i];
    const graph_list::node& node = ahead_.nodes[i];
    std::size_t move = answer;
    if (node.kind != policy::at_random && objectives_.size() == 1)
      move = valuers_[0].best_edge(ahead_, node, slot, first_edge) - first_edge;
    else if (node.kind != policy::at_random)
      move = first_move({i, first_edge, first_edge + node.edges, node.kind}, best_moves_) - first_edge;
    decisions_.push_back({chooser, static_cast<detail::move_index>(move)});
    for (const graph_valuer& each : valuers_) values_.push_back(each.of_slot(slot));
  }
}

void advisor::evaluate(std::size_t which) {
  const objective& wanted = objectives_[which];
  const solution& solved = *game_.found;
  const auto of_leaf = [&](std::uint32_t number) {
    if ((number & graph_list::ending) != 0) return bounds{} + wanted.at_ending(number);
    if (number < solved.kept.size()) return bounds{} + solved.values[number * objectives_.size() + which];
    return values_[(number - solved.kept.size()) * objectives_.size() + which];
  };
  graph_valuer& valuer = valuers_[which];
  if (objectives_.size() == 1)
    valuer.evaluate(ahead_, 0, wanted.what, of_leaf);
  else
    valuer.follow(ahead_, 0, wanted.what, of_leaf,
                  [&](const choice_node& at) { return valuer.keep_best_moves(ahead_, at, best_moves_); });
}

} // namespace dicegame::turns
