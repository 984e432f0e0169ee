// Tries a custom Pig player on a few positions.
#include "actors/pig/policies.hpp"
#include "actors/questioner.hpp"
#include "runs/each_game.hpp"
#include "runs/timed_answers.hpp"

#include <cmath>

namespace dicegame::runs {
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
seat_setup without_cache(const seat_setup& seat) {
  auto game = std::make_shared<match>(seat.game());
  auto plays = std::make_shared<player_settings>(seat.plays());
  plays->pure = false;
  game->players[seat.player].plays = plays;
  actors::table_setup table = *seat.table;
  table.game = game;
  return seat_at(share(std::move(table)), seat.player);
}

double decisions_per_game(const pig::rules& rules) {
  double points = 0;
  for (const pig::outcome& each : rules.outcomes) points += 1.0 * each.weight * each.points;
  constexpr double share_banked = 0.65; // of the points rolled, as in classic Pig
  return std::max(1.0, rules.goal / (share_banked * points / pig::total_weight(rules.outcomes)));
}

} // namespace

trial try_player(const pig::rules& rules, const seat_setup& seat) {
  constexpr std::size_t most_checked = 1'000;
  actors::questioner asked{without_cache(seat)};
  const timed_answers timed = time_answers(seat, [&](std::uint64_t first, std::size_t count) {
    hold_chances(asked, sample_positions(rules, seat, first, count));
    return count;
  });
  actors::purity_check purity;
  if (seat.plays().pure)
    checked_hold_chances(
        seat, asked, purity,
        sample_positions(rules, seat, 0, std::min<std::size_t>(timed.questions, most_checked)));
  asked.finish();

  trial found{timed.answers_per_second, timed.seconds_to_start, decisions_per_game(rules)};
  if (seat.plays().pure && seat.plays().command)
    found.distinct_questions = std::pow(rules.goal, seat.game().players.size() + 1) / 2;
  return found;
}

} // namespace dicegame::runs
