#include "games/turns/exact/advisor.hpp"

#include "base/limits.hpp"

#include <cstring>

namespace dicegame::turns {

advisor::advisor(solved_game game)
    : game_(std::move(game)), valued_(given().rules.code->state_bytes),
      explorer_(given(), game_.found->kept, 0, &valued_), padded_(valued_.words()) {}

std::vector<double> advisor::values_of_moves(const std::byte* state) {
  forget_if_full();
  look_from(in_words(state));
  std::vector<double> values;
  for (std::size_t edge = ahead_.edges.size() - ahead_.nodes.back().edges; edge < ahead_.edges.size(); ++edge)
    values.push_back(middle(valuer_.worth_of_edge(ahead_, edge)));
  return values;
}

// A position's value is the same wherever the look began, so what is remembered changes no move.
const advisor::valuation& advisor::valuation_of(const std::byte* state) {
  const word* const padded = in_words(state);
  if (valued_.find(padded) == state_set::absent) {
    forget_if_full();
    look_from(padded);
  }
  return valuations_[valued_.find(padded)];
}

void advisor::visit_choices(int seat, const choice_visitor& visit) {
  for (std::uint32_t kept = 0, visited = 0; kept < game_.found->kept.size(); ++kept) {
    look_from(game_.found->kept[kept]);
    for (; visited < valued_.size(); ++visited)
      if (const auto& [value, chooser, move] = valuations_[visited]; chooser == seat)
        visit(reinterpret_cast<const std::byte*>(valued_[visited]), move, middle(value));
    if (2 * bytes() > given().most_bytes) refuse_as_too_large(given(), visited);
  }
}

void advisor::forget_if_full() {
  if (bytes() <= limits::valued_positions_bytes) return;
  valued_ = state_set{given().rules.code->state_bytes};
  valuations_.clear();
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
  const std::vector<double>& kept = game_.found->values;
  valuer_.evaluate(ahead_, 0, given().figures[0].what, [&](std::uint32_t number) {
    if ((number & graph_list::ending) != 0) return bounds{} + given().figures[0].at_ending(number);
    return number < kept.size() ? bounds{} + kept[number] : valuations_[number - kept.size()].value;
  });
  for (std::size_t i = 0; i < found.inner.size(); ++i) {
    if (valued_.add(&found.inner_states[i * valued_.words()]) < valuations_.size()) continue;
    const auto [slot, first_edge, chooser, answer] = found.inner[i];
    const graph_list::node& node = ahead_.nodes[i];
    const std::size_t move = node.kind == conduct::at_random
                                 ? answer
                                 : valuer_.best_edge(ahead_, node, slot, first_edge) - first_edge;
    valuations_.push_back({valuer_.of_slot(slot), chooser, static_cast<detail::move_index>(move)});
  }
}

} // namespace dicegame::turns
