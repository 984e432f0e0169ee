// The floor under any game: drawing blocks of dice with our own kernel, and doing nothing with them.
#include "base/text.hpp"
#include "games/pig/kernels.hpp"

#include <cstdio>
#include <numeric>

int main(int argc, char** argv) {
  using namespace dicegame;
  const auto blocks = parse_count(argc == 2 ? argv[1] : "");
  if (!blocks) {
    std::fputs("usage: random_bits BLOCKS\n", stderr);
    return 2;
  }
  constexpr std::size_t lanes = 4'096;
  const pig::weighted_die die{pig::one_die(6, std::array{1})};
  pig::positions games{2, lanes};
  pig::hidden_columns hidden{lanes};
  games.size = lanes;
  std::iota(games.game.begin(), games.game.end(), 0);
  for (std::uint64_t drawn = 0; drawn < *blocks; drawn += lanes, games.step += die.shape.rolls())
    pig::draw_dice(2026, die, games, hidden);
}
