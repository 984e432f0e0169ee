// Tries a custom Pig player on a few positions.
#include "actors/games.hpp"
#include "actors/interview.hpp"
#include "actors/pig/players.hpp"
#include "actors/pig/policies.hpp"

#include <cmath>

namespace dicegame::actors {
namespace {

/// Positions all over the game, the same for the same `first`.
std::shared_ptr<pig::positions> sample_positions(const pig::rules& rules, const seat_setup& seat,
                                                 std::uint64_t first, std::size_t count) {
  constexpr int usual_turn_totals = 40;
  const std::size_t seats = seat.game().players.size();
  auto games = std::make_shared<pig::positions>(seats, count);
  for (std::uint64_t game = first; game < first + count; ++game) {
    dice chance{0, game};
    pig::position at{.own_score = chance.roll(rules.goal) - 1};
    for (std::size_t i = 1; i < seats; ++i) at.others[i - 1] = chance.roll(rules.goal) - 1;
    at.other_score = std::ranges::max(at.others);
    at.turn_total = chance.roll(std::min(usual_turn_totals, rules.goal - at.own_score)) - 1;
    games->add(game, seat.player, at);
  }
  return games;
}

/// The same seat, with nothing between the questions and the player.
seat_setup without_notebook(const seat_setup& seat) {
  auto game = std::make_shared<match>(seat.game());
  auto plays = std::make_shared<contender>(seat.plays());
  plays->pure = false;
  game->players[seat.player].plays = plays;
  table_setup table = *seat.table;
  table.game = game;
  return seat_at(std::make_shared<const table_setup>(std::move(table)), seat.player);
}

void require_same_answers(const pig::rules& rules, const seat_setup& seat, interview& asked,
                          std::size_t count) {
  const auto games = sample_positions(rules, seat, 0, count);
  const std::vector<double> before = hold_chances(asked, games);
  // Backwards and in other games, so that neither a count of questions nor the game's number passes for
  // purity.
  const auto again = std::make_shared<pig::positions>(games->seats(), count);
  for (std::size_t lane = count; lane-- > 0;)
    again->add(count + again->size, seat.player, games->at(lane, rules));
  const std::vector<double> after = hold_chances(asked, again);
  for (std::size_t lane = 0; lane < count; ++lane) {
    if (before[lane] == after[count - 1 - lane]) continue;
    throw forfeit{{seat.player,
                   "is declared pure, but changed its answer to the same position; make it depend on the "
                   "scores and turn total alone, or do not declare it pure",
                   pig_question(seat, *games, lane)}};
  }
}

double decisions_per_game(const pig::rules& rules) {
  double points = 0;
  for (const pig::outcome& each : rules.outcomes) points += each.weight * each.points;
  constexpr double share_banked = 0.65; // of the points rolled, as in classic Pig
  return std::max(1.0, rules.goal / (share_banked * points / pig::total_weight(rules.outcomes)));
}

} // namespace

trial try_player(const pig::rules& rules, const seat_setup& seat) {
  constexpr std::size_t most_asked_twice = 500;
  interview asked{without_notebook(seat)};
  const trial_run timed = time_answers(seat, [&](std::uint64_t first, std::size_t count) {
    hold_chances(asked, sample_positions(rules, seat, first, count));
  });
  if (seat.plays().pure)
    require_same_answers(rules, seat, asked, std::min<std::size_t>(timed.questions, most_asked_twice));
  asked.finish();

  trial found{timed.answers_per_second, timed.seconds_to_start, decisions_per_game(rules)};
  if (seat.plays().pure && seat.plays().command)
    found.distinct_questions = std::pow(rules.goal, seat.game().players.size() + 1) / 2;
  return found;
}

} // namespace dicegame::actors
