#include "games/turns/secrets/round_sides.hpp"

#include <numeric>

namespace dicegame::turns {

round_side::round_side(const sequence_form& round, int own, const leaf_values& value_of_leaf)
    : form(round.sides[own]), row_ends_(round.sides[1 - own].sequences), entries_(round.ways_out.size()),
      decision_of_(form.sequences, form.decisions.size()) {
  for (std::uint32_t decision = 0; decision < form.decisions.size(); ++decision) {
    const sequence_form::decision& at = form.decisions[decision];
    std::fill_n(&decision_of_[at.first], form.choices[at.choice].moves, decision);
  }
  // A counting sort by the other side's sequence, which takes each row from its start to its end.
  for (const sequence_form::way_out& each : round.ways_out) ++row_ends_[each.sequences[1 - own]];
  std::exclusive_scan(row_ends_.begin(), row_ends_.end(), row_ends_.begin(), 0U);
  const double sign = own == 0 ? 1 : -1;
  for (const sequence_form::way_out& each : round.ways_out)
    entries_[row_ends_[each.sequences[1 - own]]++] = {each.sequences[own], decision_of_[each.sequences[own]],
                                                      sign * each.chance * value_of_leaf(each.leaf)};
}

void round_side::weigh(const numbers& others_plan, prospects& out) const {
  out.worth.assign(form.sequences, 0);
  out.is_live.assign(form.decisions.size() + 1, 0);
  // Local pointers, or the compiler would read the members again after every store of a byte.
  double* const worth = out.worth.data();
  std::uint8_t* const is_live = out.is_live.data();
  const entry* const entries = entries_.data();
  std::uint32_t start = 0;
  for (std::size_t row = 0; row < row_ends_.size(); start = row_ends_[row++]) {
    const double played = others_plan[row];
    if (played == 0) continue; // as most are, once the moves are good
    for (const entry& each : std::span{entries + start, entries + row_ends_[row]}) {
      worth[each.sequence] += played * each.amount;
      is_live[each.decision] = 1;
    }
  }
}

numbers round_side::even_chances() const {
  numbers chances(form.moves);
  for (const sequence_form::choice& each : form.choices)
    std::fill_n(&chances[each.first_move], each.moves, 1.0 / each.moves);
  return chances;
}

void round_side::make_plan(const numbers& chances, numbers& plan) const {
  plan.assign(form.sequences, 0);
  plan[0] = 1;
  for (const sequence_form::decision& at : form.decisions) {
    const double before = plan[at.after];
    if (before == 0) continue;
    const sequence_form::choice own = form.choices[at.choice];
    for (std::uint32_t move = 0; move < own.moves; ++move)
      plan[at.first + move] = before * chances[own.first_move + move];
  }
}

numbers round_side::chances_in(const numbers& plan, const numbers& otherwise) const {
  numbers chances(form.moves);
  for (const sequence_form::decision& at : form.decisions)
    for (std::uint32_t move = 0; move < form.choices[at.choice].moves; ++move)
      chances[form.choices[at.choice].first_move + move] += plan[at.first + move];
  const auto is_too_rare = [](double chance) { return chance < limits::least_move_chance; };
  for (const sequence_form::choice& each : form.choices) {
    const std::span own{&chances[each.first_move], each.moves};
    if (!normalise(own)) std::copy_n(&otherwise[each.first_move], each.moves, own.begin());
    std::ranges::replace_if(own, is_too_rare, 0);
    normalise(own);
  }
  return chances;
}

void best_so_far::try_out(const round_sides& sides, int side, numbers tried) {
  numbers plan;
  sides[side].make_plan(tried, plan);
  round_side::prospects of_answer;
  sides[1 - side].weigh(plan, of_answer);
  const double least =
      -sides[1 - side].back_up(of_answer, [](std::uint32_t /*choice*/, std::span<const double> worth) {
        return std::ranges::max(worth);
      });
  if (!(least > guaranteed[side])) return; // which also turns down a NaN
  guaranteed[side] = least;
  chances[side] = std::move(tried);
}

void best_so_far::take_better_of(const best_so_far& other) {
  for (const int side : {0, 1}) {
    if (other.guaranteed[side] <= guaranteed[side]) continue;
    guaranteed[side] = other.guaranteed[side];
    chances[side] = other.chances[side];
  }
}

} // namespace dicegame::turns
