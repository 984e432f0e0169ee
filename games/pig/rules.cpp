#include "games/pig/rules.hpp"

#include "base/limits.hpp"

#include <algorithm>

namespace dicegame::pig {
namespace {

value describe(const outcome& each) {
  value entry = value::table{{"label", each.label}, {"weight", each.weight}};
  if (each.kind == effect::score)
    entry.set("points", each.points);
  else
    entry.set("effect", each.kind == effect::bust ? "bust" : "wipe");
  return entry;
}

} // namespace

std::shared_ptr<const game_facts> usual_facts() {
  static const auto facts = std::make_shared<const game_facts>(
      game_facts{.kind = "pig",
                 .title = "Pig",
                 .summary = "roll to build a turn total, hold to bank it, and be first to the goal",
                 .most_seats = limits::pig_players,
                 .first_player_number = 0,
                 .takes_turns = true,
                 .has_sole_winner = true,
                 .has_fixed_buckets = true,
                 .alone = aim::fewest_turns,
                 .length_key = "turns",
                 .length_name = "Game length",
                 .length_unit = "turn",
                 .question_labels = {"game", "turn total", "own score", "other score"}});
  return facts;
}

std::int64_t decision_cap(const rules& game, std::size_t seats) {
  const std::int64_t usual = std::int64_t{100} * game.goal * static_cast<std::int64_t>(seats);
  return game.max_decisions.value_or(std::max<std::int64_t>(usual, 10'000));
}

std::uint32_t bucket_width(const rules& game, std::size_t seats) {
  std::uint64_t weighted_points = 0;
  for (const outcome& each : game.outcomes) weighted_points += std::uint64_t{1} * each.weight * each.points;
  // The buckets cover four times the turns of players who hold after every roll.
  const std::uint64_t covered = 4 * seats * game.goal * total_weight(game.outcomes) / weighted_points;
  return std::min<std::uint64_t>(covered / limits::histogram_buckets + 1, limits::pig_decisions);
}

value describe(const rules& game) {
  value keys = value::table{{"kind", game.facts->kind}, {"goal", game.goal}};
  if (game.sides > 0) {
    keys.set("sides", game.sides);
    keys.set("bust", game.bust);
  } else if (!game.variant.empty()) {
    keys.set("variant", game.variant);
  } else {
    value::list outcomes;
    for (const outcome& each : game.outcomes) outcomes.push_back(describe(each));
    keys.set("outcome", std::move(outcomes));
  }
  if (game.final_round) keys.set("final_round", true);
  if (!game.head_start.empty()) keys.set("head_start", game.head_start);
  if (game.max_decisions) keys.set("max_decisions", *game.max_decisions);
  return keys;
}

} // namespace dicegame::pig
