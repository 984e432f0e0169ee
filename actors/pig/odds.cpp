// Pig's exact odds.
#include "actors/games.hpp"
#include "actors/pig/policies.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>

namespace dicegame::actors {

double solving_seconds(const pig::rules& rules, const match& game) {
  const int seats = static_cast<int>(game.players.size());
  if (rules.final_round) throw bad_input{"Pig is not solved with a final round"};
  for (const player& each : game.players)
    if (!each.plays->pure)
      throw bad_input{"the moves of " + in_quotes(each.name) + " do not depend on the position alone"};
  if (const auto reason = pig::why_too_large(rules.outcomes, rules.goal, seats)) throw bad_input{*reason};
  return pig::estimate_cost(rules.outcomes, rules.goal, seats).seconds;
}

exact_figures solve(const pig::rules& rules, const std::shared_ptr<const table_setup>& table) {
  const int seats = static_cast<int>(table->game->players.size());
  const int starters = table->game->order == seating::rotate ? seats : 1;
  const int own = rules.starting_score(0);
  const int other = seats == 2 ? rules.starting_score(1) : 0;
  const pig::evaluation odds = evaluate(table);

  exact_figures figures{std::vector<double>(seats), std::vector<double>(seats)};
  for (int first = 0; first < starters; ++first) {
    if (!odds.surely_ends(first, own, other)) throw bad_input{"with these strategies a game might never end"};
    const double first_wins = odds.win_chance(first, own, other);
    for (int seat = 0; seat < seats; ++seat) {
      const double share = (seat == 0 ? first_wins : 1 - first_wins) / starters;
      figures.seat_win_chance[seat] += share;
      figures.win_chance[(first + seat) % seats] += share;
    }
    figures.mean_length += odds.expected_turns(first, own, other) / starters;
  }
  return figures;
}

} // namespace dicegame::actors
