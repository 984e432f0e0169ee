#include "games/race/rules.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace dicegame::race {

std::uint32_t bucket_width(const rules& game, std::size_t seats) {
  // With fair dice the buckets cover about eight times the mean.
  return std::size_t{8} * game.sides / seats / limits::histogram_buckets + 1;
}

value describe(const rules& game) {
  return value::table{{"kind", rules::kind},
                      {"sides", game.sides},
                      {"order", game.first_by == order::clock ? "clock" : "arrival"}};
}

std::string headline(const rules& game) {
  return "The race with " + grouped(game.sides) + "-sided dice" +
         (game.first_by == order::arrival ? ", in order of arrival" : "");
}

} // namespace dicegame::race
