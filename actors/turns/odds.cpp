// A turn game has no solver.
#include "actors/each_game.hpp"

#include <dicegame/error.hpp>

namespace dicegame::actors {

double solving_seconds(const turns::rules& /*rules*/, const match& /*game*/) {
  throw bad_input{"only Pig and the race are solved"};
}

exact_figures solve(const turns::rules& rules, const shared_table& table) {
  return {.mean_length = solving_seconds(rules, *table->game)};
}

} // namespace dicegame::actors
