// --set, and the commands that need no file.
#include "tests/config/support.hpp"

namespace dicegame::config {
namespace {

const std::string two_players = pig_game + ada + grace;

match match_of(const std::string& text, const std::vector<setting>& settings) {
  return plan_of(text, settings).match_at(0);
}

TEST(settings, beat_the_file_and_earlier_settings) {
  const match game =
      match_of("games = 5\n" + two_players, {set("games", "7"), set("games", "1e6"), set("Game.Goal", "050"),
                                             set("seating", "rotate"), set("player.ada.threshold", "9")});
  EXPECT_EQ(game.games, 1'000'000);
  EXPECT_EQ(std::get<pig::rules>(game.rules).goal, 50);
  EXPECT_EQ(game.order, seating::rotate);
  EXPECT_EQ(options_of(game, 0), "{threshold = 9}");
}

TEST(settings, are_part_of_the_scenario_that_a_result_carries) {
  EXPECT_EQ(plan_of(two_players, {set("game.bust", "[1, 2]"), set("title", "2026")}).scenario_text,
            plan_of("title = '2026'\n" + pig_game + "bust = [1, 2]\n" + ada + grace).scenario_text);
}

TEST(settings, reach_every_player_who_takes_the_key) {
  const match game =
      match_of(two_players + "[[player]]\nstrategy = 'hold-at'", {set("player.*.threshold", "7")});
  EXPECT_EQ(options_of(game, 0), "{threshold = 7}");
  EXPECT_EQ(options_of(game, 1), "{}");
  EXPECT_EQ(options_of(game, 2), "{threshold = 7}");
}

TEST(settings, reach_all_of_a_count_or_one_of_it) {
  const match game = match_of(pig_game + ada + "count = 3",
                              {set("player.Ada 2.threshold", "5"), set("player.Ada.threshold", "6"),
                               set("player.Ada 3.threshold", "7")});
  EXPECT_THAT(names_in(game), ElementsAre("Ada 1", "Ada 2", "Ada 3"));
  EXPECT_EQ(options_of(game, 0), "{threshold = 6}");
  EXPECT_EQ(options_of(game, 1), "{threshold = 6}");
  EXPECT_EQ(options_of(game, 2), "{threshold = 7}");
}

TEST(settings, reach_unnamed_players_and_names_with_dots) {
  const match game = match_of(race_game + "[[player]]\ncount = 2\n[[player]]\nname = 'v1.2'",
                              {set("player.Player 2.pace", ".5"), set("player.v1.2.pace", "3")});
  EXPECT_EQ(game.players[0].plays->pace, 1);
  EXPECT_EQ(game.players[1].plays->pace, 0.5);
  EXPECT_EQ(game.players[2].plays->pace, 3);
}

TEST(settings, reach_outcomes_by_label) {
  const match game = match_of(starter("house-rules"), {set("game.outcome.a skull.weight", "9")});
  EXPECT_EQ(std::get<pig::rules>(game.rules).outcomes.front().weight, 9);
}

TEST(settings, drop_the_options_of_a_strategy_that_they_replace) {
  const match game = match_of(pig_game + ada + "threshold = 5", {set("player.Ada.strategy", "random")});
  EXPECT_EQ(options_of(game, 0), "{chance = 0.2}");
}

TEST(settings, are_named_in_their_errors) {
  expect_one_error(two_players, "--set game.goal: goal cannot be 0", {set("game.goal", "0")});
  expect_one_error(two_players, "--goal: goal cannot be \"\"", {{"game.goal", "", "--goal"}});
  expect_one_error(two_players, "--set goal: unknown key \"goal\" at the top level; it belongs in [game]",
                   {set("goal", "5")});
  expect_one_error(two_players,
                   R"(--set player.Grase.count: no [[player]] is called "Grase"; did you mean "Grace"?)",
                   {set("player.Grase.count", "5")});
  expect_one_error(two_players, "--set player.*.treshold: unknown key",
                   {set("player.Grace.strategy", "hold-at"), set("player.*.treshold", "5")});
  expect_one_error(two_players, "--set game.outcome.a.weight: the scenario has no [[game.outcome]]",
                   {set("game.outcome.a.weight", "5")});
  EXPECT_THAT(errors_in(two_players, {set("games", "1,000")}), HasSubstr("without commas"));
  EXPECT_THAT(errors_in(two_players, {set("games", "5\nseed = 1")}),
              HasSubstr("games cannot be \"5\\x0aseed = 1\""));
  for (const char* path : {"", "game.", ".goal", "game.kind.x", "player.threshold"})
    EXPECT_THAT(errors_in(two_players, {set(path, "5")}), HasSubstr("is not a path")) << path;
}

TEST(settings, must_be_utf8) {
  expect_one_error(two_players, "--set title: this is not UTF-8", {set("title", "Zo\xEB")});
  expect_one_error(two_players, "--set \\xeb: this is not UTF-8", {set("\xEB", "1")});
  EXPECT_THAT(refusal([] { game_among("pig", {"Zo\xEB"}); }), HasSubstr("this is not UTF-8"));
}

TEST(settings, have_their_errors_listed_before_those_of_the_file) {
  EXPECT_THAT(split(errors_in("seed = -1\n" + two_players, {set("games", "0")}), '\n'),
              ElementsAre(StartsWith("--set games: "), StartsWith("s.toml:1:8: ")));
}

TEST(the_race_command, seats_a_number_of_players) {
  EXPECT_THAT(names_in(read_source(race_of(std::nullopt)).plan_with(1).match_at(0)),
              ElementsAre("Player 1", "Player 2"));
  EXPECT_EQ(read_source(race_of("1e3")).plan_with(1).match_at(0).players.size(), 1000);
  EXPECT_THAT(refusal([] { read_source(race_of("0")); }), StartsWith("-n: count cannot be 0"));
}

TEST(the_pig_command, seats_its_arguments) {
  const match game = read_source(game_among("pig", {"Hold_At:25", R"(random:chance=.5,name="A, B")"}))
                         .plan_with(1)
                         .match_at(0);
  EXPECT_THAT(names_in(game), ElementsAre("Player 0", "A, B"));
  EXPECT_EQ(options_of(game, 0), "{threshold = 25}");
  EXPECT_EQ(options_of(game, 1), "{chance = 0.5}");
}

TEST(the_pig_command, names_the_argument_that_is_wrong) {
  const std::pair<std::string, const char*> mistakes[] = {{"hold-at:x", "threshold cannot be \"x\""},
                                                          {"hold-at:", "an option is empty"},
                                                          {"hold-at:1,2", "given twice"},
                                                          {"hold-at:1,threshold=2", "given twice"},
                                                          {"keep-pace:3", "has no options"},
                                                          {"optimul", "did you mean \"optimal\"?"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT(refusal([&] { read_source(game_among("pig", {mistake.first})); }),
                testing::AllOf(StartsWith("player \"" + mistake.first + "\": "), HasSubstr(mistake.second)));
}

} // namespace
} // namespace dicegame::config
