#include "actors/pig/coach.hpp"

#include "actors/pig/policies.hpp"
#include "formats/narration.hpp"

#include <dicegame/error.hpp>

namespace dicegame::actors {
namespace {

std::vector<std::shared_ptr<const pig::policy>> pupil_and_opponent(const seat_setup& pupil) {
  const seat_setup opponent = seat_at(pupil.table, 1 - pupil.player);
  if (opponent.plays().pure && !is_solved(opponent.plays()))
    return {best_response_to(opponent), policy_of(opponent)};
  const std::shared_ptr<const pig::policy> perfect = optimal_in(*pupil.table);
  return {perfect, perfect};
}

} // namespace

void coach::require_possible(const match& game) {
  const auto refuse = [](const std::string& why) { throw bad_input{"--hints: " + why + "; drop --hints"}; };
  const auto* rules = std::get_if<pig::rules>(&game.rules);
  if (rules == nullptr || !game.has(std::mem_fn(&contender::is_human)))
    return refuse("hints are for a human who plays Pig");
  if (game.players.size() != 2) refuse("hints need two seats");
  if (rules->final_round) refuse("a final round is not solved");
  if (const auto reason = pig::why_too_large(rules->outcomes, rules->goal, 2)) refuse(*reason);
}

coach::coach(const seat_setup& pupil)
    : outcomes_(std::get<pig::rules>(pupil.game().rules).outcomes),
      odds_(outcomes_, pupil_and_opponent(pupil)) {}

std::string coach::hint(const pig::position& at) const {
  const auto choices = odds_.choices(0, at.own_score, at.other_score);
  if (at.turn_total < std::ssize(choices))
    return formats::pig_hint(choices[at.turn_total].roll, choices[at.turn_total].hold);

  // Holding wins, and the solver has no row for one who rolls all the same.
  double if_rolling = 0;
  for (const pig::outcome& each : outcomes_) {
    const int kept = each.kind == pig::effect::wipe ? 0 : at.own_score;
    if_rolling +=
        each.weight * (each.kind == pig::effect::score ? 1 : odds_.choices(0, kept, at.other_score)[0].hold);
  }
  return formats::pig_hint(if_rolling / pig::total_weight(outcomes_), 1);
}

} // namespace dicegame::actors
