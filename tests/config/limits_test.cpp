// Each limit at its edge, and just past it.
#include "tests/config/support.hpp"

namespace dicegame::config {
namespace {

const std::string racers = race_game + "[[player]]\n";

/// `pattern` has an @ where the value goes.
void expect_edge(const std::string& pattern, const std::string& last, const std::string& past,
                 const std::string& cause) {
  const std::vector<std::string> around = split(pattern, '@');
  EXPECT_EQ(errors_in(around.at(0) + last + around.at(1)), "");
  EXPECT_THAT(errors_in(around.at(0) + past + around.at(1)), HasSubstr(cause));
}

void expect_range(const std::string& pattern, std::int64_t lowest, std::int64_t highest) {
  for (const auto& [last, past] : {std::pair{lowest, lowest - 1}, {highest, highest + 1}})
    expect_edge(pattern, std::to_string(last), std::to_string(past),
                "cannot be " + std::to_string(past) + ";");
}

TEST(limits, of_a_study) {
  expect_range("games = @\n" + racers, 1, 1'000'000'000'000'000);
  expect_edge("seed = @\n" + racers, "0", "-1", "seed cannot be -1");
  expect_edge("seed = @\n" + racers, "9223372036854775807", "9223372036854775808", "too large");
  expect_edge(racers + "name = '@'", repeated("é", 200), repeated("é", 201), "longer than 200 characters");
  expect_edge(racers + "command = ['bot']\ntimeout = '@'", "8760h", "8761h", "up to 365 days");
  expect_edge(racers + "command = ['bot']\ntimeout = '@'", "1us", "0s", "above 0");
}

TEST(limits, of_the_race) {
  expect_range(racers + "count = @", 1, 100'000);
  expect_range(race_game + "sides = @\n[[player]]", 2, 1'000'000);
  expect_edge(racers + "[[player]]\ncount = @", "99_999", "100_000", "there are 100,001 players");
  expect_edge(racers + "pace = @", "0.001", "0.0009", "from 0.001 to 1000");
  expect_edge(racers + "pace = @", "1000", "1000.1", "from 0.001 to 1000");
  expect_edge(race_game + "sides = 1e6\n[[player]]\ncount = @", "1000", "1001", "about 1,001,000,000 throws");
  const std::string loaded_coin = race_game + "sides = 2\n[[player]]\nstrategy = 'loaded'\n";
  expect_edge(loaded_coin + "weights = [1, @]", "99_999_999", "100_000_000", "once in 100,000,000");
  expect_edge(loaded_coin + "weights = [5e8, @]", "5e8", "500_000_001", "total 1,000,000,001");
  expect_edge(loaded_coin + "weights = [0.5, @]", "0.499999999", "0.4999999999", "fewer decimals");
  expect_edge(loaded_coin + "weights = [1, 99_999_999]\ncount = @", "19", "20", "more even weights");
}

TEST(limits, of_a_narrated_race) {
  const auto narrating = [](const char* count) {
    return refusal([&] {
      require_narratable(plan_of(race_game + "sides = 1e6\n[[player]]\ncount = " + count).match_at(0));
    });
  };
  EXPECT_EQ(narrating("10"), "");
  EXPECT_THAT(narrating("11"), HasSubstr("the limit is 10,000,000 for a narrated game"));
}

TEST(limits, of_pig) {
  expect_range(pig_game + "goal = @\n" + ada, 1, 10'000);
  expect_range(pig_game + "sides = @\n" + ada, 2, 100);
  expect_range(pig_game + "max_decisions = @\n" + ada, 1, 1'000'000'000);
  expect_range(pig_game + ada + "threshold = @", 1, 20'000);
  expect_range(pig_game + "[[player]]\nstrategy = 'random'\nchance = @", 0, 1);
  expect_range(pig_game + ada + "count = 17\n[tournament]\ntable_size = @", 2, 16);
  expect_edge(pig_game + "goal = 10_000\n" + ada + "count = @", "16", "17", "takes at most 16");
  expect_edge(pig_game + "goal = @\n[[player]]\nstrategy = 'optimal'\n" + ada, "1500", "1501",
              "lower the goal");
}

TEST(limits, of_outcomes) {
  const std::string scoring = "[[game.outcome]]\npoints = 1\n";
  expect_range(pig_game + scoring + "[[game.outcome]]\npoints = @\n" + ada, 0, 1000);
  expect_edge(pig_game + scoring + scoring + "weight = @\n" + ada, "999_999_999", "1e9",
              "total 1,000,000,001");
  expect_edge(pig_game + repeated(scoring, 10'000) + "@" + ada, "", scoring + "weight = 0\n",
              "10,001 outcomes");
}

TEST(limits, of_a_sweep) {
  std::string paths;
  for (int i = 0; i < 64; ++i) paths += "player.Bot.options.x" + std::to_string(i) + " = [1]\n";
  expect_edge(racers + "name = 'Bot'\ncommand = ['bot']\n[sweep]\n" + paths + "@", "", "game.sides = [2]",
              "65 paths");
  EXPECT_THAT(
      errors_in(race_game + repeated("[[player]]\n", 50) + "[sweep]\ngame.sides = {from = 2, to = 1e6}"),
      HasSubstr("values to check, and the limit is 100,000,000"));
}

TEST(limits, of_a_file_s_size) {
  const std::string largest = racers + std::string((8 << 20) - racers.size(), '#');
  expect_edge(largest + "@", "", "#", "larger than the limit of 8 MiB");
}

TEST(limits, of_nesting) {
  const std::string options = racers + "command = ['bot']\noptions.a@"; // 4 deep
  const auto lists = [](std::size_t depth) {
    return " = " + std::string(depth, '[') + std::string(depth, ']');
  };
  const auto dots = [](std::size_t depth) { return repeated(".a", depth) + " = 1"; };
  const char* const cause = "nested more than 32 deep";
  expect_edge(options, lists(29), lists(30), cause);
  expect_edge(options, dots(28), dots(29), cause);
  for (const std::string& deep : {"a" + lists(1'000'000), "a" + dots(1'000'000),
                                  "[a" + repeated(".a", 1'000'000) + "]", repeated("a = {", 1'000'000)})
    EXPECT_THAT(errors_in(deep), HasSubstr(cause));
  EXPECT_EQ(errors_in("title = '" + repeated("[.", 99) + "' # " + repeated("{.", 99) + "\n" + racers), "");
}

TEST(limits, of_nesting_hold_for_flags) {
  const auto errors_with = [](std::size_t depth) {
    return errors_in(racers + "command = ['bot']",
                     {set("player.*.options.a", std::string(depth, '[') + std::string(depth, ']'))});
  };
  EXPECT_EQ(errors_with(29), "");
  EXPECT_THAT(errors_with(30), HasSubstr("nested more than 32 deep"));
}

TEST(limits, of_a_crowd_from_which_one_is_set_apart) {
  const std::string crowd = race_game + "sides = 1000\n[[player]]\ncount = 100_000\n";
  const std::vector one_is_slow{set("player.Player 5.pace", "2")};
  EXPECT_EQ(plan_of(crowd, one_is_slow).match_at(0).players.at(4).plays->pace, 2);
  expect_one_error(crowd + "strategy = 'loaded'\nweights = [" + repeated("1,", 1000) + "]",
                   "s.toml:5:9: this entry is too large to set \"Player 5\" apart", one_is_slow);
}

TEST(limits, of_the_errors_shown) {
  const auto lines_for = [](std::size_t errors) {
    return split(errors_in(race_game + repeated("[[player]]\npace = 0\n", errors)), '\n');
  };
  EXPECT_EQ(lines_for(100).size(), 100);
  EXPECT_EQ(lines_for(101).back(), "and 1 more error");
}

} // namespace
} // namespace dicegame::config
