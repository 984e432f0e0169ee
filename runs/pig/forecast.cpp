#include "runs/forecast.hpp"

#include "games/pig/exact/solver.hpp"
#include "games/pig/scoreboard.hpp"

#include <dicegame/error.hpp>

namespace dicegame::runs {
namespace {

std::optional<pig::evaluation> perfect_play_if_quick(const pig::rules& game, std::size_t seats) {
  if (seats != 2 || game.final_round || why_too_large(game.outcomes, game.goal, 2) ||
      estimate_cost(game.outcomes, game.goal, 2).seconds > limits::report_solving_seconds)
    return std::nullopt;
  try {
    const auto best = std::make_shared<const pig::policy>(optimal_policy(game.outcomes, game.goal));
    return pig::evaluation{game.outcomes, {best, best}};
  } catch (const bad_input&) {
    return std::nullopt;
  }
}

/// With the better move, unless the mover has chosen to roll.
double first_players_chance(const pig::evaluation& perfect, const pig::scoreboard& now, int goal,
                            bool rolls = false) {
  const int own = now.scores[now.mover];
  const int other = now.scores[1 - now.mover];
  double movers_chance = other >= goal ? 0 : 1;
  if (other < goal && own + now.turn_total < goal) {
    const auto [roll, hold] = perfect.choices(0, own, other)[now.turn_total];
    movers_chance = rolls || now.turn_total == 0 ? roll : std::max(roll, hold);
  }
  return now.mover == 0 ? movers_chance : 1 - movers_chance;
}

} // namespace

formats::forecast forecast_of(const pig::rules& game, const formats::recorded_game& recorded,
                              const std::vector<game_event>& events) {
  const std::size_t seats = recorded.game.players.size();
  const std::optional<pig::evaluation> perfect = perfect_play_if_quick(game, seats);
  if (!perfect) throw bad_input{"it needs two seats, no final round, and a game that is quick to solve"};

  pig::scoreboard now{game, seats, first_player(recorded.game.order, recorded.number, seats)};
  formats::forecast found{"if both play perfectly from there on"};
  found.steps.push_back({first_players_chance(*perfect, now, game.goal)}); // the page's opening step
  for (const game_event& each : events) {
    formats::forecast::step& step = found.steps.emplace_back();
    const auto* const move = std::get_if<pig::moved>(&std::get<pig::event>(each));
    if (move != nullptr && !move->held)
      step.chance_before_dice = first_players_chance(*perfect, now, game.goal, true);
    if (move != nullptr) now.follow(*move, game);
    if (move != nullptr || std::ranges::max(now.scores) >= game.goal)
      step.chance = first_players_chance(*perfect, now, game.goal);
  }
  return found;
}

} // namespace dicegame::runs
