// What each key of one match means, and what is said when it is wrong.
#include "tests/config/support.hpp"

namespace dicegame::config {
namespace {

const std::string racer = "[[player]]\n";
const std::string loaded = "[[player]]\nstrategy = 'loaded'\n";

std::string playing(const std::string& strategy) {
  return "[[player]]\nstrategy = '" + strategy + "'\n";
}

std::string outcome(const std::string& keys) {
  return "[[game.outcome]]\n" + keys + "\n";
}

std::string rules_of(const std::string& text) {
  return to_toml(
      std::visit([](const auto& each) { return describe(each); }, plan_of(text).match_at(0).rules));
}

TEST(keys, have_defaults) {
  const checked_scenario bare = read_text(pig_game + ada + playing("random"));
  const match game = bare.plan_with(3).match_at(0);
  EXPECT_EQ(bare.seed, std::nullopt);
  EXPECT_EQ(game.seed, 3);
  EXPECT_EQ(game.games, 1);
  EXPECT_EQ(game.order, seating::fixed);
  EXPECT_EQ(options_of(game, 0), "{threshold = 20}");
  EXPECT_EQ(options_of(game, 1), "{chance = 0.2}");
  EXPECT_EQ(rules_of(pig_game + ada), R"({kind = "pig", goal = 100, sides = 6, bust = [1]})");
  EXPECT_EQ(rules_of(race_game + racer), R"({kind = "race", sides = 6, order = "clock"})");
}

TEST(keys, reach_the_match) {
  const plan planned = plan_of("title = 'T'\ngames = 1_000\nseating = 'rotate'\n" + race_game +
                               "sides = 2\n" + racer + loaded + "weights = [1, 3]\npace = 0.5");
  const match game = planned.match_at(0);
  EXPECT_EQ(planned.title, "T");
  EXPECT_EQ(game.games, 1000);
  EXPECT_EQ(game.order, seating::rotate);
  EXPECT_EQ(game.players[0].plays->strategy, "fair");
  EXPECT_THAT(game.players[1].plays->weights, ElementsAre(1, 3));
  EXPECT_EQ(game.players[1].plays->pace, 0.5);
}

TEST(keys, give_house_rules) {
  EXPECT_EQ(rules_of(pig_game + "variant = 'piglet'\n" + ada),
            R"({kind = "pig", goal = 10, variant = "piglet"})");
  EXPECT_EQ(rules_of(pig_game + "variant = 'classic'\n" + ada), rules_of(pig_game + ada));
  EXPECT_THAT(rules_of(pig_game + "bust = [6, 2]\nfinal-round = true\nhead_start = [0, 4]\n" + ada + grace),
              HasSubstr("bust = [2, 6], final_round = true, head_start = [0, 4]"));
  EXPECT_THAT(
      rules_of(pig_game + outcome("label = 'a'\nweight = 3\neffect = 'wipe'") + outcome("points = 2") + ada),
      HasSubstr(
          R"([{label = "a", weight = 3, effect = "wipe"}, {label = "outcome 2", weight = 1, points = 2}])"));
}

TEST(players, are_numbered_as_each_game_has_it) {
  EXPECT_THAT(names_in(plan_of(race_game + racer + racer + "name = 'H'\ncount = 2\n" + racer).match_at(0)),
              ElementsAre("Player 1", "H 1", "H 2", "Player 4"));
  EXPECT_THAT(names_in(plan_of(pig_game + playing("random") + "count = 2").match_at(0)),
              ElementsAre("Player 0", "Player 1"));
}

TEST(players, have_unique_names) {
  expect_one_error(pig_game + ada + ada, "s.toml:7:8: two players are named \"Ada\"");
  expect_one_error(pig_game + ada + "count = 3\n" + playing("random") + "name = 'Ada 3'",
                   "s.toml:9:8: two players are named \"Ada 3\"");
  expect_one_error(race_game + racer + "name = 'Player 2'\n" + racer, "s.toml:5:1: two players are named");
  EXPECT_EQ(errors_in(pig_game + ada + "count = 3\n" + playing("random") + "name = 'Ada 4'"), "");
}

TEST(errors, come_all_at_once_and_in_file_order) {
  EXPECT_EQ(
      errors_in("games = 0\n" + pig_game + "goal = '50'\n" + ada + "treshold = 20\n" + playing("keep-pase")),
      R"(s.toml:1:9: games cannot be 0; use a whole number from 1 to 1,000,000,000,000,000
s.toml:4:8: goal cannot be "50"; use a whole number from 1 to 10,000, without quotes
s.toml:8:1: unknown key "treshold" for strategy "hold-at"; did you mean "threshold"?
s.toml:10:12: unknown strategy "keep-pase"; did you mean "keep-pace"?)");
}

TEST(errors, suggest_what_was_meant) {
  expect_one_error("sead = 1\n" + pig_game + ada,
                   R"(s.toml:1:1: unknown key "sead" at the top level; did you mean "seed"?)");
  expect_one_error(pig_game + "gaol = 1\n" + ada,
                   R"(s.toml:3:1: unknown key "gaol" in [game]; did you mean "goal"?)");
  expect_one_error("[game]\nkind = 'chess'\n" + ada,
                   R"(s.toml:2:8: kind cannot be "chess"; use "race", "pig", "hog")");
  expect_one_error(pig_game + loaded, R"(s.toml:4:12: strategy "loaded" is for race, not pig)");
  EXPECT_THAT(errors_in(pig_game + "[[players]]\n"), HasSubstr(R"(did you mean "player"?)"));
  EXPECT_THAT(errors_in("goal = 5\n" + pig_game + ada), HasSubstr("it belongs in [game]"));
  EXPECT_THAT(errors_in(pig_game + ada + "games = 5"), HasSubstr("it belongs at the top of the file"));
}

TEST(errors, name_what_is_missing) {
  expect_one_error(ada, "s.toml:1:1: there is no [game]");
  expect_one_error("[game]\n" + ada, "s.toml:1:1: [game] has no kind");
  expect_one_error(pig_game, "s.toml:1:1: there are no players");
  expect_one_error(pig_game + racer, "s.toml:3:1: this player has no strategy");
  expect_one_error(race_game + racer + "name = ' '", "s.toml:4:8: name cannot be empty");
}

TEST(errors, name_the_type_that_is_wanted) {
  expect_one_error("games = 2.5\n" + pig_game + ada, "s.toml:1:9: games cannot be 2.5; use a whole number");
  expect_one_error("title = 5\n" + pig_game + ada, "s.toml:1:9: title cannot be 5; use text in quotes");
  expect_one_error("seed = 1e18\n" + pig_game + ada, "s.toml:1:8: seed cannot be 1e+18");
  expect_one_error("player = [1]\n" + pig_game, "s.toml:1:10: player cannot be a list; use a table under");
  expect_one_error(pig_game + "bust = 1\n" + ada, "s.toml:3:8: bust cannot be 1; use a list");
  expect_one_error(pig_game + "bust = [1, 'x']\n" + ada, "s.toml:3:12: bust cannot hold \"x\"");
  expect_one_error(pig_game + "final_round = 1\n" + ada,
                   "s.toml:3:15: final_round cannot be 1; use true or false");
  expect_one_error(race_game + racer + "pace = nan", "s.toml:4:8: pace cannot be nan; use a number");
  expect_one_error(pig_game + "goal = 5\nGoal = 6\n" + ada, "s.toml:4:1: goal is given twice");
}

TEST(ignored_settings, are_errors) {
  EXPECT_THAT(errors_in(race_game + "goal = 5\n" + racer), HasSubstr("only when kind = \"pig\""));
  EXPECT_THAT(errors_in(pig_game + "order = 'clock'\n" + ada), HasSubstr("only when kind = \"race\""));
  EXPECT_THAT(errors_in(pig_game + ada + "pace = 2"), HasSubstr("only when kind = \"race\""));
  EXPECT_THAT(errors_in(pig_game + grace + "threshold = 2"), HasSubstr("it is an option of \"hold-at\""));
  EXPECT_THAT(errors_in(race_game + racer + "weights = [1]"), HasSubstr("it is an option of \"loaded\""));
  expect_one_error(pig_game + ada + "timeout = '1s'", "s.toml:6:1: timeout applies only to custom players");
  expect_one_error(pig_game + ada + "pure = true", "s.toml:6:1: pure is for programs only");
  expect_one_error(pig_game + ada + "results = true", "s.toml:6:1: results is for programs only");
  expect_one_error(pig_game + "max_decisions = 9\n" + playing("human"),
                   "s.toml:3:1: max_decisions does not apply");
  expect_one_error(pig_game + "final_round = true\n" + ada, "s.toml:3:15: final_round needs 2 players");
}

TEST(endless_games, are_refused) {
  expect_one_error(race_game + loaded + "weights = [1, 1, 0, 1, 1, 1]",
                   "s.toml:5:11: this die cannot show face 3");
  expect_one_error(pig_game + "sides = 2\nbust = [1, 2]\n" + ada, "s.toml:4:8: every face busts");
  expect_one_error(pig_game + outcome("effect = 'bust'") + outcome("points = 1\nweight = 0") + ada,
                   "s.toml:3:1: there is no way to score");
}

TEST(dice, that_make_no_sense_are_refused) {
  expect_one_error(race_game + loaded, "s.toml:4:12: strategy \"loaded\" cannot make its die");
  expect_one_error(race_game + loaded + "weights = [1, 2]",
                   "s.toml:5:11: this die has 2 weights for 6 sides");
  expect_one_error(pig_game + "bust = [7]\n" + ada, "s.toml:3:9: bust cannot hold 7");
  expect_one_error(pig_game + "bust = [1, 1]\n" + ada, "s.toml:3:8: bust has face 1 twice");
  expect_one_error(pig_game + "variant = 'big-pig'\nsides = 8\n" + ada,
                   "s.toml:4:1: sides cannot go with a variant");
  expect_one_error(pig_game + "sides = 8\n" + outcome("points = 1") + ada,
                   "s.toml:3:1: sides cannot go with [[game.outcome]]");
  expect_one_error(pig_game + outcome("points = 1\nweight = 0") + ada,
                   "s.toml:3:1: the outcomes' weights total 0");
  expect_one_error(pig_game + outcome("points = 1\neffect = 'bust'") + ada,
                   "s.toml:5:10: an outcome has points or an effect, not both");
  expect_one_error(pig_game + outcome("weight = 1") + ada, "s.toml:3:1: this outcome does nothing");
  expect_one_error(pig_game + repeated(outcome("label = 'a'\npoints = 1"), 2) + ada,
                   "s.toml:7:9: two outcomes are labelled \"a\"");
}

TEST(head_starts, fit_the_seats_and_the_goal) {
  expect_one_error(pig_game + "head_start = [4]\n" + ada + grace,
                   "s.toml:3:14: head_start has 1 score for 2 seats");
  expect_one_error(pig_game + "head_start = [100]\n" + ada,
                   "s.toml:3:14: a head start of 100 reaches the goal");
  EXPECT_EQ(errors_in(pig_game + "head_start = [99]\n" + ada), "");
}

TEST(humans, play_single_games_only) {
  const std::string game = pig_game + playing("human") + ada;
  EXPECT_EQ(errors_in(game), "");
  for (const std::string& many :
       {"games = 2\n" + game, game + "[tournament]", game + "[sweep]\ngame.goal = [5]"})
    EXPECT_THAT(errors_in(many), HasSubstr("a human plays single games only"));
}

TEST(solved_strategies, are_refused_where_nothing_can_be_solved) {
  const std::string optimal = playing("optimal");
  const std::string response = playing("best-response");
  EXPECT_EQ(errors_in(pig_game + optimal + response), "");
  EXPECT_THAT(errors_in(pig_game + optimal + ada + grace), HasSubstr("it needs 2 seats"));
  EXPECT_THAT(errors_in(pig_game + "final_round = true\n" + optimal + ada), HasSubstr("remove final_round"));
  EXPECT_THAT(errors_in(pig_game + "goal = 10_000\n" + optimal + ada), HasSubstr("lower the goal"));
  EXPECT_THAT(errors_in(pig_game + response + "count = 2"), HasSubstr("another best-response"));
  EXPECT_THAT(errors_in(pig_game + response + playing("human")), HasSubstr("give it a pure opponent"));
}

TEST(a_game_that_arrives_at_run_time, is_read_by_its_own_facts) {
  game_facts facts = *race::usual_facts();
  facts.kind = "sprint";
  facts.most_seats = 2;
  facts.first_player_number = 7;
  catalogue known;
  known.add_game(race::rules{.sides = 4, .facts = std::make_shared<game_facts>(facts)});
  EXPECT_THROW(known.add_game(race::rules{}), bad_input);

  const auto with_seats = [&](const char* count) {
    const std::string text = "[game]\nkind = 'sprint'\n[[player]]\ncommand = ['bot']\ncount = ";
    return read(load_text(text + count, "s.toml", "/"), known, {}).plan_with(1).match_at(0);
  };
  EXPECT_EQ(to_toml(describe_game(with_seats("2").rules)),
            R"({kind = "sprint", sides = 4, order = "clock"})");
  EXPECT_THAT(with_seats("2").names(), ElementsAre("Player 7", "Player 8"));
  EXPECT_THAT([&] { with_seats("3"); }, testing::ThrowsMessage<bad_input>(HasSubstr("at most 2")));
}

TEST(identity, leaves_out_what_changes_no_game) {
  const std::string identity = read_text(pig_game + ada).identity;
  EXPECT_EQ(read_text("title = 'T'\nseed = 1\ngames = 5\n" + pig_game + ada + "isolate = true").identity,
            identity);
  EXPECT_NE(read_text(pig_game + ada + "threshold = 21").identity, identity);
}

} // namespace
} // namespace dicegame::config
