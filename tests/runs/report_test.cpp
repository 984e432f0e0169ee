// The data that a page is given. tests/e2e/test_report.py tests what a browser draws from it.
#include "formats/page/page.hpp"

#include "formats/pig/formats.hpp"
#include "formats/stored/field.hpp"
#include "tests/formats/recorded_games.hpp"
#include "tests/formats/written.hpp"
#include "tests/runs/checked_page.hpp"

#include <dicegame/error.hpp>

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

/// As a browser would take it: up to the first end of a script.
field data_in_page(const report_content& content) {
  const std::string page = checked_page(content);
  const std::string_view opening = R"(id="data">)";
  const std::size_t start = page.find(opening) + opening.size();
  return field::parse(page.substr(start, page.find("</script", start) - start));
}

field data_of(const result& played) {
  return data_in_page({written(write_json, played), "result.json"});
}

std::vector<field> all_of(const field& list) {
  return list.items(1, limits::matches);
}

TEST(report, keeps_markup_in_a_name_inside_its_data) {
  const field entry = all_of(data_of(study("</script><b>"))["result"]["matches"])[0];
  EXPECT_EQ(all_of(entry["players"])[0]["name"].text(), "</script><b>");
}

TEST(report, keeps_a_large_seed_whole) {
  result played = study();
  played.played.seed = std::numeric_limits<std::int64_t>::max();
  EXPECT_EQ(data_of(played)["seed"].text(), "9223372036854775807");
}

TEST(report, works_out_the_command_that_reproduces_it) {
  EXPECT_THAT(data_of(study())["command"].text(), EndsWith("\ndicegame run scenario.toml"));
  EXPECT_THAT(data_of(odds())["command"].text(), EndsWith("\ndicegame odds scenario.toml"));
  result picked = sweep_of(duel(), "game.goal", {won({1, 0}), won({1, 0})});
  picked.matches.erase(0);
  picked.game_number = 7;
  EXPECT_THAT(data_of(picked)["command"].text(), EndsWith(" --match 1 --game-number 7"));
}

TEST(report, of_pig_has_the_narration_the_scores_and_the_chances_at_each_step) {
  const kept_game kept = play_pig(match_of(classic_pig(30), {holding_at("Ada"), holding_at("Grace")}));
  const field game = data_in_page({kept.record, "game.jsonl"})["game"];
  const std::vector<field> steps = all_of(game["steps"]);
  std::string narration;
  for (const field& step : steps) narration += step["text"].text();
  EXPECT_EQ(narration, "Pig to 30" + kept.narration);
  const int winner = game["winner"].index(2);
  EXPECT_GE(all_of(steps.back()["scores"])[winner].whole<int>(), 30);
  EXPECT_NEAR(steps.front()["win_chance"].real(0, 1), 0.5, 0.2);
  EXPECT_EQ(steps.back()["win_chance"].real(0, 1), winner == 0 ? 1 : 0);
}

TEST(report, of_a_long_race_keeps_its_start_and_its_end) {
  const std::vector players(5'000, playing("Player", "race", "fair"));
  const field game = data_in_page({play_race(match_of(race::rules{}, players)).record, "game.jsonl"})["game"];
  const std::vector<field> steps = game["steps"].items(limits::report_steps + 2, limits::report_steps + 2);
  EXPECT_THAT(steps[limits::report_steps]["text"].text(), HasSubstr("steps left out"));
  EXPECT_THAT(steps.back()["text"].text(), EndsWith("Thanks for playing!\n"));
  EXPECT_GT(game["messages_left_out"].whole<int>(), 0);
}

TEST(report, has_the_turn_total_at_which_a_solved_player_holds) {
  const auto best = std::make_shared<const pig::policy>(pig::optimal_policy(classic_pig().outcomes, 100));
  const field data =
      data_in_page({written(write_json, odds()), "result.json", {policy_json("Ada", "itself", *best)}});
  const std::vector<field> by_own_score = all_of(all_of(data["policies"])[0]["hold_at"]);
  EXPECT_EQ(all_of(by_own_score[0])[0].whole<int>(), 21);
  EXPECT_EQ(all_of(by_own_score[10])[99].whole<int>(), 90);
}

TEST(report, refuses_a_damaged_file_and_names_it) {
  const auto page_of = [](const std::string& stored) { return [=] { checked_page({stored, "kept"}); }; };
  std::string stored = written(write_json, study());
  EXPECT_THAT(page_of(stored.substr(0, 200)), ThrowsMessage<bad_input>(StartsWith("kept: this is neither")));
  EXPECT_THAT(page_of(stored.replace(stored.find("0.5201"), 1, "7")),
              ThrowsMessage<bad_input>(HasSubstr(R"(from 0 to 1 in "win_rate")")));
  EXPECT_THAT(page_of(kept_game{duel(), 0}.record), ThrowsMessage<bad_input>(StartsWith("kept:1: ")));
}

TEST(report, refuses_a_result_whose_counts_cannot_be_true) {
  const std::pair<std::string, std::string> edits[] = {{R"("wins": 520100)", R"("wins": 5201000)"},
                                                       {R"("games": 1000000)", R"("games": 10)"},
                                                       {R"("unfinished": 0)", R"("unfinished": 1)"},
                                                       {"[520100, 479900]", "[520100, 1]"},
                                                       {"0, 1000000]", "1, 1000000]"},
                                                       {R"("win_rate": 0.5201)", R"("win_rate": 0.9)"}};
  for (const auto& [right, wrong] : edits) {
    std::string stored = written(write_json, study());
    stored.replace(stored.find(right), right.size(), wrong);
    EXPECT_THROW(checked_page({stored, "kept"}), bad_input) << wrong;
  }
}

TEST(run_of, is_known_for_a_result_and_a_record) {
  result picked = sweep_of(duel(), "game.goal", {won({1, 0}), won({1, 0})});
  picked.matches.erase(0);
  picked.complete = false;
  const stored_run run = run_of(written(write_json, picked)).value_or(stored_run{});
  EXPECT_EQ(std::tie(run.scenario, run.only_match, run.is_partial), std::tuple("seed = 2026\n", 1U, true));
  EXPECT_EQ(run_of(play_pig(duel()).record).value_or(stored_run{}).only_match, 0U);
  EXPECT_FALSE(run_of("{}"));
}

} // namespace
} // namespace dicegame::formats
