#include "games/race/rules.hpp"

#include "base/limits.hpp"

namespace dicegame::race {

std::shared_ptr<const game_facts> usual_facts() {
  static const auto facts = std::make_shared<const game_facts>(
      game_facts{.kind = "race",
                 .title = "The race",
                 .summary = "throw until the winning number shows; fewest throws wins",
                 .most_seats = limits::race_players,
                 .default_strategy = "fair",
                 .has_ties = true,
                 .has_sole_winner = true,
                 .has_fixed_buckets = true,
                 .alone = aim::fewest_turns,
                 .length_key = "score",
                 .length_name = "Winning score",
                 .length_unit = "throw",
                 .question_labels = {"game", "target", "sides"}});
  return facts;
}

std::uint32_t bucket_width(const rules& game, std::size_t seats) {
  // With fair dice the buckets cover about eight times the mean.
  return std::size_t{8} * game.sides / seats / limits::histogram_buckets + 1;
}

value describe(const rules& game) {
  return value::table{{"kind", game.facts->kind},
                      {"sides", game.sides},
                      {"order", game.first_by == order::clock ? "clock" : "arrival"}};
}

} // namespace dicegame::race
