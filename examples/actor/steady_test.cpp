#include "steady.hpp"

#include <dicegame/testing.hpp>
#include <gtest/gtest.h>

TEST(steady, holds_at_twenty) {
  dicegame::registry players;
  players.add_pig_actor("steady", "holds at 20", &steady);
  dicegame::testing::seated_player player{players, "pig", "steady"};

  EXPECT_EQ(player.move_at(19, 0, 0), dicegame::pig::move::roll);
  EXPECT_EQ(player.move_at(20, 0, 0), dicegame::pig::move::hold);
}
