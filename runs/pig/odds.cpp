// Pig's exact odds, and its policies for users to look at.
#include "actors/pig/policies.hpp"
#include "base/text.hpp"
#include "formats/headline.hpp"
#include "formats/page/page.hpp"
#include "formats/pig/formats.hpp"
#include "formats/text/result.hpp"
#include "games/pig/exact/many_seats.hpp"
#include "runs/each_game.hpp"

#include <dicegame/error.hpp>

namespace dicegame::runs {
namespace {

pig::seat_odds odds_of_few(const pig::rules& rules, const pig::evaluation& odds, const match& game,
                           int first) {
  const bool is_alone = game.players.size() == 1;
  const int own = rules.starting_score(0);
  const int other = is_alone ? 0 : rules.starting_score(1);
  if (!odds.surely_ends(first, own, other)) throw bad_input{"with these strategies a game might never end"};
  std::vector wins{odds.win_chance(first, own, other)};
  if (!is_alone) wins.push_back(1 - wins[0]);
  return {wins, odds.expected_turns(first, own, other)};
}

pig::seat_odds odds_of_many(const pig::rules& rules, const shared_table& table, int first) {
  const std::vector<player>& players = table->game->players;
  std::vector<pig::seated_policy> seats;
  for (int seat = 0; seat < std::ssize(players); ++seat) {
    const int number = (first + seat) % static_cast<int>(players.size());
    seats.push_back({policy_of(seat_at(table, number)), rules.starting_score(seat)});
    if (!pig::ignores_others(*seats.back().moves))
      throw bad_input{in_quotes(players[number].name) +
                      " looks at the others' scores, which Pig's solver follows only at two seats; "
                      "`dicegame init game` prints Pig as a turn game, which can be solved at a small goal"};
  }
  return pig::odds_of_seats(rules.outcomes, seats);
}

} // namespace

double solving_seconds(const pig::rules& rules, const match& game) {
  const int seats = static_cast<int>(game.players.size());
  if (rules.final_round) throw bad_input{"Pig is not solved with a final round"};
  for (const player& each : game.players)
    if (!each.plays->pure) throw unknown_moves_of(each);
  if (const auto reason = pig::why_too_large(rules.outcomes, rules.goal, seats)) throw bad_input{*reason};
  return pig::estimate_cost(rules.outcomes, rules.goal, seats).seconds;
}

exact_figures solve(const pig::rules& rules, const shared_table& table) {
  const int starters = table->game->starters();
  exact_figures figures;
  const std::optional<pig::evaluation> few =
      table->game->players.size() <= 2 ? std::optional{evaluate(table)} : std::nullopt;
  for (int first = 0; first < starters; ++first) {
    const auto [wins, turns] =
        few ? odds_of_few(rules, *few, *table->game, first) : odds_of_many(rules, table, first);
    figures.add_seating(first, starters, wins, {{measure::length(), turns}});
  }
  return figures;
}

std::optional<std::string> why_no_hints(const pig::rules& rules, const match& game) {
  if (game.players.size() != 2) return "hints need two seats";
  if (rules.final_round) return "a final round is not solved";
  return pig::why_too_large(rules.outcomes, rules.goal, 2);
}

void write_policy(const pig::rules& /*rules*/, const seat_setup& seat, const formats::sink& out) {
  if (seat.game().players.size() > 2) throw bad_input{"in Pig, --policy is for one seat or two; drop it"};
  formats::write_policy_csv(evaluate(seat.table), *policy_of(seat), seat.player,
                            static_cast<int>(seat.game().players.size()), out);
}

std::optional<json> draw_policy(const pig::rules& rules, const seat_setup& seat,
                                std::set<std::string>& seen) {
  if (!seen.insert(pure_identity(seat)).second) return std::nullopt;
  const std::vector<player>& players = seat.game().players;
  const std::string& name = players[seat.player].name;
  if (rules.goal > limits::report_policy_goal)
    return formats::policy_left_out("A page draws where " + name + " holds only up to a goal of " +
                                    grouped(limits::report_policy_goal));
  const bool responds = seat.plays().is(detail::form::best_response);
  const std::string opponent = responds ? players[1 - seat.player].name + " (" +
                                              formats::strategy_text(*players[1 - seat.player].plays) + ')'
                                        : "a perfect player";
  const std::string match = seat.game().id > 0 ? ", in match " + std::to_string(seat.game().id) : "";
  return formats::policy_json(
      name, "How " + name + " plays " + formats::headline(rules) + " against " + opponent + match,
      *policy_of(seat));
}

} // namespace dicegame::runs
