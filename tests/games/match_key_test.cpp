#include "games/match_key.hpp"

#include "tests/games/made_up_results.hpp"

#include <gtest/gtest.h>

namespace dicegame {
namespace {

using namespace std::chrono_literals;

match_key key_after(void (*change)(match&, player_settings&)) {
  const auto plays = std::make_shared<player_settings>(player_settings{.command = program{{"bot"}}});
  match game = match_of(classic_pig(), {{"Ada", plays}, holding_at("Grace")});
  change(game, *plays);
  return match_keys{}.of(game);
}

const match_key unchanged = key_after([](match&, player_settings&) {});

TEST(match_key, has_the_rules_seed_seating_and_names_in_its_table) {
  EXPECT_NE(key_after([](match& game, player_settings&) { game.rules = classic_pig(99); }).table,
            unchanged.table);
  EXPECT_NE(key_after([](match& game, player_settings&) { ++game.seed; }).table, unchanged.table);
  EXPECT_NE(key_after([](match& game, player_settings&) { game.order = seating::rotate; }).table,
            unchanged.table);
  EXPECT_NE(key_after([](match& game, player_settings&) { game.players[1].name = "G"; }).table,
            unchanged.table);
}

TEST(match_key, has_every_setting_that_can_change_a_game) {
  for (const auto change :
       {+[](match&, player_settings& plays) { plays.pace = 2; },
        +[](match&, player_settings& plays) { plays.options.set("depth", 2); },
        +[](match&, player_settings& plays) { plays.pure = true; },
        +[](match&, player_settings& plays) { plays.time_budget = 1s; },
        +[](match&, player_settings& plays) { plays.command->results = true; },
        +[](match&, player_settings& plays) { plays.command->command.emplace_back("-O"); }}) {
    EXPECT_EQ(key_after(change).table, unchanged.table);
    EXPECT_NE(key_after(change).players, unchanged.players);
  }
}

TEST(match_key, leaves_out_the_games_the_timeout_and_where_a_player_sits) {
  const auto change = [](match& game, player_settings& plays) {
    game.games = game.id = 9;
    plays.timeout = 1h;
    plays.isolate = true;
  };
  EXPECT_EQ(key_after(change), unchanged);
}

} // namespace
} // namespace dicegame
