// The quick ways to a player's move, against the plain ones.
#include "games/pig/exact/solver.hpp"
#include "games/pig/kernels.hpp"
#include "games/pig/move_table.hpp"
#include "tests/games/on_each_instruction_set.hpp"

#include <gtest/gtest.h>

namespace dicegame::pig {
namespace {

positions every_position(int goal) {
  positions games{2, static_cast<std::size_t>(goal * goal * goal)};
  for (int own = 0; own < goal; ++own)
    for (int other = 0; other < goal; ++other)
      for (int turn = 0; own + turn < goal; ++turn)
        games.add(games.size, 1, {turn, own, other, goal, 2, false, {static_cast<std::int16_t>(other)}});
  return games;
}

TEST(move_table, agrees_with_its_policy_everywhere) {
  const auto best = std::make_shared<const policy>(optimal_policy(one_die(6, std::array{1}), 100));
  const positions games = every_position(100);
  on_each_instruction_set([&] {
    const column<move> moves = move_table{best}.look_up(games, 1);
    for (std::size_t lane = 0; lane < games.size; ++lane)
      ASSERT_EQ(moves[lane] == move::hold,
                best->hold_chance(games.score(0)[lane], games.score(1)[lane], games.turn_total()[lane]) > 0);
  });
}

TEST(hold_chance, is_settled_by_the_players_own_draw) {
  positions games = every_position(9);
  games.step = 5;
  on_each_instruction_set([&] {
    const column<move> moves = draw_moves(77, games, column<hold_chance>(padded(games.size), {0.3}));
    for (std::size_t lane = 0; lane < games.size; ++lane)
      ASSERT_EQ(moves[lane] == move::hold, detail::fraction(detail::philox(77, lane, 5, 0)) < 0.3);
  });
}

} // namespace
} // namespace dicegame::pig
