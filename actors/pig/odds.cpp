// Pig's exact odds, and its policies for users to look at.
#include "actors/each_game.hpp"
#include "actors/pig/policies.hpp"
#include "base/text.hpp"
#include "formats/pig/formats.hpp"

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

exact_figures solve(const pig::rules& rules, const shared_table& table) {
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

void write_policy(const pig::rules& /*rules*/, const seat_setup& seat, const formats::sink& out) {
  formats::write_policy_csv(evaluate(seat.table), *policy_of(seat), seat.player,
                            static_cast<int>(seat.game().players.size()), out);
}

std::optional<formats::json> draw_policy(const pig::rules& rules, const seat_setup& seat,
                                         std::set<std::string>& seen) {
  if (rules.goal > limits::report_policy_goal || !seen.insert(pure_identity(seat)).second)
    return std::nullopt;
  const std::vector<player>& players = seat.game().players;
  const bool responds = seat.plays().is(detail::form::best_response);
  return formats::policy_json(players[seat.player].name,
                              responds ? players[1 - seat.player].name : "a perfect player",
                              *policy_of(seat));
}

} // namespace dicegame::actors
