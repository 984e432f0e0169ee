#include "games/turns/identity.hpp"

#include "games/catalogue.hpp"

#include <dicegame/game.hpp>
#include <gtest/gtest.h>

namespace dicegame {
namespace {

/// One throw, which wins from `lowest_win` up. That is no option, so only the games can tell of it.
struct single_throw {
  seat_count seats{1};
  int lowest_win = 0;

  struct state {
    int face;
  };

  state start() const { return {}; }
  step next(const state& at) const {
    if (at.face == 0) return throw_of(0);
    return at.face >= lowest_win ? won_by(0) : won_by_no_one();
  }
  void roll(state& at, auto& dice) const { at.face = dice.roll(100); }
  void show(const state& at, auto& field) const { field("face", at.face); }
};

std::optional<fingerprint> print_of_linked(int lowest_win) {
  registry linked;
  linked.add_game("single-throw", "", single_throw{.lowest_win = lowest_win});
  catalogue known;
  known.add(linked);
  return identity_of(*known.find_game("single-throw"), 1).print;
}

TEST(identity, tells_linked_rules_apart_by_their_games) {
  EXPECT_EQ(print_of_linked(50), print_of_linked(50));
  EXPECT_NE(print_of_linked(50), print_of_linked(51));
}

TEST(identity, leaves_the_keys_of_built_in_games_as_they_were) {
  EXPECT_EQ(identity_of(*catalogue{}.find_game("hog"), 2).print, std::nullopt);
}

} // namespace
} // namespace dicegame
