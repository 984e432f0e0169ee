#include "games/turns/secrets/outcomes.hpp"

#include "games/turns/exact/handful_chances.hpp"
#include "games/turns/exact/pool_chances.hpp"

namespace dicegame::turns {
namespace {

fingerprint with_texts(const std::vector<std::string>& texts, fingerprint print) {
  for (const std::string& each : texts) print = fingerprint_of("\n", fingerprint_of(each, print));
  return print;
}

/// `make_step` changes a copy of the state, and gives the outcome its chance and what is told.
step_outcome outcome_after(const table_rules& rules, const std::byte* state, auto make_step) {
  step_outcome after{std::vector<word>(words_for(rules.code->state_bytes))};
  auto* const copy = reinterpret_cast<std::byte*>(after.state.data());
  std::copy_n(state, rules.code->state_bytes, copy);
  seat_numbers totals{};
  std::vector<detail::scoring> scorings;
  detail::score_keeper score{std::span{totals}.first(rules.scored_seats()), &scorings};
  make_step(copy, score, after);
  after.points = score.added();
  for (const detail::scoring& each : scorings)
    after.scored =
        with_texts({std::to_string(each.seat), std::to_string(each.points), each.label}, after.scored);
  return after;
}

std::vector<step_outcome> outcomes_of_throw(const table_rules& rules, const std::byte* state) {
  std::vector<step_outcome> all;
  detail::told_throw told;
  detail::every_throw dice{{pool_chances, handful_chances}, &told};
  do {
    if (all.size() == limits::outcomes_of_throw) throw detail::too_many_outcomes{};
    told = {};
    all.push_back(outcome_after(rules, state, [&](std::byte* at, auto& score, step_outcome& after) {
      rules.game->roll(at, dice, score);
      after.chance = dice.chance();
      after.told = with_texts(told.remarks, with_texts(told.dice, fingerprint_of_nothing));
    }));
  } while (dice.advance());
  return all;
}

std::vector<step_outcome> outcomes_of_choice(const table_rules& rules, const std::byte* state) {
  std::vector<step_outcome> all;
  const std::vector<std::byte> moves = rules.moves(state);
  for (std::size_t first = 0; first < moves.size(); first += rules.code->move_bytes)
    all.push_back(outcome_after(rules, state, [&](std::byte* at, auto& score, step_outcome& after) {
      const std::span move{&moves[first], rules.code->move_bytes};
      std::vector<std::string> remarks;
      rules.game->narrate_move(at, move.data(), move_narrator{remarks});
      rules.game->play(at, move.data(), score);
      after.told = with_texts(remarks, fingerprint_of(move));
    }));
  return all;
}

} // namespace

std::vector<step_outcome> outcomes_of(const table_rules& rules, const std::byte* state, step next) {
  return next.what == step::kind::dice ? outcomes_of_throw(rules, state) : outcomes_of_choice(rules, state);
}

} // namespace dicegame::turns
