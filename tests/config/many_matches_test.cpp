// Sweeps and tournaments.
#include "tests/config/support.hpp"

namespace dicegame::config {
namespace {

/// Its paths start on line 10.
const std::string swept_duel = pig_game + ada + grace + "[sweep]\n";

std::string tournament(int players, int table_size) {
  return race_game + "[tournament]\ntable_size = " + std::to_string(table_size) +
         "\n[[player]]\nname = 'P'\ncount = " + std::to_string(players) + "\n";
}

std::vector<std::string> parameters_in(const plan& planned) {
  std::vector<std::string> all;
  all.reserve(planned.matches);
  for (std::uint64_t id = 0; id < planned.matches; ++id)
    all.push_back(to_toml(planned.match_at(id).parameters));
  return all;
}

std::string values_of(const std::string& path, const std::string& series) {
  const plan planned = plan_of(race_game + "[[player]]\nname = 'A'\n[sweep]\n" + path + " = " + series);
  value::list all;
  for (std::uint64_t id = 0; id < planned.matches; ++id)
    all.push_back(*planned.match_at(id).parameters.find(path));
  return to_toml(all);
}

TEST(sweeps, play_every_combination_with_the_first_path_slowest) {
  const plan planned = plan_of(swept_duel + "player.ada.Threshold = [5, 6]\n'game.goal' = [1e1, 20]");
  EXPECT_THAT(planned.swept, ElementsAre("player.Ada.threshold", "game.goal"));
  EXPECT_THAT(parameters_in(planned), ElementsAre(R"({"player.Ada.threshold" = 5, "game.goal" = 10})",
                                                  R"({"player.Ada.threshold" = 5, "game.goal" = 20})",
                                                  R"({"player.Ada.threshold" = 6, "game.goal" = 10})",
                                                  R"({"player.Ada.threshold" = 6, "game.goal" = 20})"));
  const match last = planned.match_at(3);
  EXPECT_EQ(options_of(last, 0), "{threshold = 6}");
  EXPECT_EQ(std::get<pig::rules>(last.rules).goal, 20);
  EXPECT_EQ(last.seed, planned.match_at(0).seed);
  EXPECT_EQ(parameters_in(plan_of(planned.scenario_text)), parameters_in(planned));
}

TEST(sweeps, take_ranges) {
  EXPECT_EQ(values_of("game.sides", "{from = 2, to = 4}"), "[2, 3, 4]");
  EXPECT_EQ(values_of("game.sides", "{from = 9, to = 2, step = -3}"), "[9, 6, 3]");
  EXPECT_EQ(values_of("game.sides", "{from = 2, to = 2}"), "[2]");
  EXPECT_EQ(values_of("player.A.pace", "{from = 0.1, to = 0.3, step = 0.1}"), "[0.1, 0.2, 0.3]");
}

TEST(sweeps, take_a_list_of_lists_for_a_list) {
  EXPECT_THAT(parameters_in(plan_of(swept_duel + "game.bust = [[1], [1, 2]]")),
              ElementsAre(R"({"game.bust" = [1]})", R"({"game.bust" = [1, 2]})"));
  EXPECT_THAT(errors_in(swept_duel + "game.bust = [1, 2]"), HasSubstr("a list of such lists"));
}

TEST(sweeps, yield_to_flags) {
  const std::string file = swept_duel + "game.goal = [10, 20]\n";
  EXPECT_EQ(plan_of(file, {set("game.goal", "30")}).matches, 1);
  EXPECT_EQ(plan_of(file, {set("sweep.game.goal", "[1, 2, 3]")}).matches, 3);
  EXPECT_EQ(plan_of(file, {set("sweep.game.sides", "{from=2,to=4}")}).matches, 6);
}

TEST(sweeps, are_checked_at_every_point_and_tell_each_mistake_once) {
  expect_one_error(swept_duel + "game.goal = [5, 0]\ngame.sides = [4, 6]", "s.toml:10:17: goal cannot be 0");
  expect_one_error(swept_duel + "game.sides = {from = 2, to = 500}", "s.toml:10:14: sides cannot be 101");
  expect_one_error(swept_duel + "game.gaol = [5, 6]", "s.toml:10:6: unknown key \"gaol\"");
}

TEST(sweeps, that_make_no_sense_are_refused) {
  expect_one_error(swept_duel, "s.toml:9:1: [sweep] is empty");
  expect_one_error(swept_duel + "game.goal = 5", "s.toml:10:13: a sweep cannot take 5");
  expect_one_error(swept_duel + "game.goal = []", "s.toml:10:13: a sweep cannot take an empty list");
  expect_one_error(swept_duel + "game.goal = {from = 5}", "s.toml:10:13: this range has no \"to\"");
  expect_one_error(swept_duel + "game.goal = {from = 5, to = 1}",
                   "s.toml:10:13: steps of 1 never get from 5 to 1");
  expect_one_error(swept_duel + "game.goal = {from = 1, to = 5, step = 0}",
                   "s.toml:10:39: steps of 0 never get");
  expect_one_error(swept_duel + "player.Bob.threshold = [1]",
                   "s.toml:10:12: no [[player]] is called \"Bob\"");
  EXPECT_THAT(errors_in(swept_duel + "player.Ada.threshold = [1]\nplayer.'*'.threshold = [2]"),
              HasSubstr("sweeps it already"));
  for (const std::string path : {"games", "seed", "title", "game.kind", "player.Ada.name",
                                 "player.Ada.time_budget", "tournament.table_size"})
    EXPECT_THAT(errors_in(swept_duel + path + " = [2]"), HasSubstr('"' + path + "\" cannot be swept"));
}

TEST(tournaments, seat_every_combination_once_and_rotate) {
  const checked_scenario read = read_text(tournament(7, 3));
  const plan planned = read.plan_with(1);
  ASSERT_EQ(planned.matches, 35);
  std::uint64_t id = 0;
  const auto name = [](int number) { return "P " + std::to_string(number); };
  for (int a = 1; a <= 7; ++a)
    for (int b = a + 1; b <= 7; ++b)
      for (int c = b + 1; c <= 7; ++c, ++id) {
        EXPECT_THAT(names_in(planned.match_at(id)), ElementsAre(name(a), name(b), name(c)));
        EXPECT_EQ(read.find_match(name(c) + "," + name(a) + ", " + name(b)), id);
      }
  EXPECT_EQ(planned.match_at(0).order, seating::rotate);
}

TEST(tournaments, keep_a_match_s_dice_when_someone_enters) {
  const checked_scenario larger = read_text(tournament(4, 2));
  const match last = plan_of(tournament(3, 2)).match_at(2);
  EXPECT_EQ(larger.plan_with(1).match_at(larger.find_match("P 2,P 3")).seed, last.seed);
  EXPECT_NE(larger.plan_with(2).match_at(larger.find_match("P 2,P 3")).seed, last.seed);
  EXPECT_NE(larger.plan_with(1).match_at(0).seed, last.seed);
}

TEST(tournaments, are_played_at_each_point_of_a_sweep) {
  const checked_scenario read = read_text(tournament(3, 2) + "[sweep]\ngame.sides = [4, 8]");
  const plan planned = read.plan_with(1);
  EXPECT_EQ(planned.matches, 6);
  EXPECT_EQ(planned.matches_per_point, 3);
  EXPECT_THAT(names_in(planned.match_at(4)), ElementsAre("P 1", "P 3"));
  EXPECT_EQ(std::get<race::rules>(planned.match_at(4).rules).sides, 8);
  EXPECT_EQ(planned.match_at(4).seed, planned.match_at(1).seed);
  EXPECT_THAT(refusal([&] { read.find_match("P 1,P 3"); }), HasSubstr("an id from 1 to 4, in steps of 3"));
}

TEST(tournaments, that_make_no_sense_are_refused) {
  expect_one_error(tournament(2, 3), "s.toml:4:14: a table of 3 cannot be filled from 2 players");
  expect_one_error(tournament(2, 1), "s.toml:4:14: table_size cannot be 1");
  expect_one_error("seating = 'fixed'\n" + tournament(2, 2), "s.toml:1:11: a tournament always rotates");
  EXPECT_THAT(errors_in(tournament(3, 2) + "[sweep]\nplayer.P.count = [3, 4]"), HasSubstr("cannot be swept"));
}

TEST(a_match, that_does_not_exist_is_not_found) {
  const checked_scenario read = read_text(tournament(3, 2));
  const auto refusal_of = [&](const char* wanted) { return refusal([&] { read.find_match(wanted); }); };
  EXPECT_EQ(read.find_match("2"), 2);
  EXPECT_EQ(refusal_of("3"), "--match: there is no match 3; use an id from 0 to 2");
  EXPECT_THAT(refusal_of("P 1,Q"), HasSubstr("no player is called \"Q\""));
  EXPECT_THAT(refusal_of("P 1"), HasSubstr("a match has 2 players"));
  EXPECT_THAT(refusal_of("P 1,P 1"), HasSubstr("name each of them once"));
}

TEST(more_than_a_million_matches, are_refused_with_their_count) {
  const plan largest = plan_of(tournament(1414, 2));
  EXPECT_EQ(largest.matches, 998'991);
  EXPECT_THAT(names_in(largest.match_at(998'990)), ElementsAre("P 1413", "P 1414"));
  expect_one_error(tournament(1415, 2),
                   "s.toml:3:1: this makes 1,000,405 matches, and the limit is 1,000,000");
  expect_one_error(tournament(100'000, 50'000), "s.toml:3:1: this makes more than 1e+300 matches");

  EXPECT_EQ(plan_of(tournament(1000, 999) + "[sweep]\ngame.sides = {from = 2, to = 1001}").matches,
            1'000'000);
  EXPECT_THAT(errors_in(swept_duel + "game.max_decisions = {from = 1, to = 1_000_001}"),
              HasSubstr("1,000,001 matches"));
  EXPECT_THAT(errors_in(swept_duel + "game.goal = {from = 1, to = 1e15, step = 1e-300}"),
              HasSubstr("matches, and the limit"));
}

} // namespace
} // namespace dicegame::config
