#include "base/json.hpp"
#include "formats/csv_cells.hpp"
#include "formats/pig/formats.hpp"
#include "formats/results.hpp"
#include "formats/stored/field.hpp"
#include "tests/formats/written.hpp"

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

field parsed(const result& played) {
  return field::parse(written(write_json, played));
}

field item(const field& list, std::size_t index) {
  return list.items(index + 1, limits::matches)[index];
}

TEST(result_json, of_a_study_has_this_shape) {
  EXPECT_EQ(written(write_json, study()),
            R"({
  "format": "dicegame-result/1",
  "seed": 2026,
  "complete": true,
  "scenario": "seed = 2026\n",
  "matches": [
    {
      "id": 0,
      "game": {"kind": "pig", "goal": 100, "sides": 6, "bust": [1]},
      "seating": "fixed",
      "status": "finished",
      "games": 1000000,
      "unfinished": 0,
      "players": [
        {"name": "Ada", "strategy": "hold-at", "options": {"threshold": 20}, "wins": 520100, )"
            R"("win_rate": 0.5201, "interval": [0.519120734838, 0.521079110736]},
        {"name": "Grace", "strategy": "hold-at", "options": {"threshold": 25}, "wins": 479900, )"
            R"("win_rate": 0.4799, "interval": [0.478920889264, 0.480879265162]}
      ],
      "seats": [520100, 479900],
      "mean_turns": 10,
      "turns_interval": [10.000000000000, 10.000000000000],
      "histogram": {"bucket_width": 1, "counts": [0, 0, 0, 0, 0, 0, 0, 0, 0, 1000000]}
    }
  ],
  "timing": {"seconds": 0.08, "games": 1000000, "games_per_second": 12500000, "threads": 2, )"
            R"("instruction_set": "AVX2"}
}
)");
}

TEST(result_json, of_the_race_has_ties_and_a_mean_score) {
  match_result outcome = won({6, 4});
  outcome.counts.ties = 3;
  const match game = match_of(race::rules{}, {playing("A", "race", "fair"), playing("B", "race", "fair")});
  const field entry = item(parsed(result_of({game}, {outcome}))["matches"], 0);
  EXPECT_EQ(entry["ties"].whole<int>(), 3);
  EXPECT_EQ(entry["mean_score"].whole<int>(), 10);
}

TEST(result_json, of_exact_odds_has_no_tallies_and_no_seed) {
  EXPECT_THAT(written(write_json, odds()),
              AllOf(HasSubstr(R"("options": {"threshold": 20}, "exact": 0.520000000000})"),
                    HasSubstr(R"("exact_mean_turns": 19.500000000000)"), Not(HasSubstr("win_rate")),
                    Not(HasSubstr(R"("seed":)"))));
}

TEST(result_json, of_a_forfeit_has_the_fault_in_place_of_tallies) {
  const field entry = item(parsed(result_of({duel()}, {forfeited_by(1)}))["matches"], 0);
  EXPECT_EQ(entry["status"].text(), "forfeit");
  EXPECT_FALSE(entry.find("games"));
  EXPECT_FALSE(item(entry["players"], 0).find("wins"));
  EXPECT_EQ(entry["fault"]["player"].text(), "Grace");
  EXPECT_EQ(entry["fault"]["stderr"].text(), "Traceback:\nKeyError: 4\n");
  EXPECT_EQ(entry["fault"]["replay"].text(), "dicegame run pig.toml --seed 2026 --match 0");
}

TEST(result_json, of_no_games_has_null_for_each_rate) {
  result played = result_of({duel()}, {{.status = match_status::partial}});
  EXPECT_THAT(written(write_json, played),
              AllOf(HasSubstr(R"("wins": 0, "win_rate": null, "interval": null)"),
                    HasSubstr(R"("mean_turns": null)")));
  played.matches.clear();
  EXPECT_THAT(written(write_json, played), HasSubstr(R"("matches": [],)"));
}

TEST(result_json, of_a_sweep_of_tournaments_gives_the_parameters_of_matches_and_ranks) {
  const field whole = parsed(ranked(sweep_of(duel(), "game.goal", {won({9, 1}), won({2, 8})}), 2));
  EXPECT_EQ(item(whole["matches"], 1)["parameters"]["game.goal"].whole<int>(), 21);
  const field leader = item(whole["ranking"], 2);
  EXPECT_EQ(leader["name"].text(), "Grace");
  EXPECT_EQ(leader["rank"].whole<int>(), 1);
  EXPECT_EQ(leader["parameters"]["game.goal"].whole<int>(), 21);
}

TEST(json, keeps_any_text_and_is_safe_for_a_terminal) {
  const std::string text = "\"\\/\n\t\x1b\x7f\xc2\x9b é 漢 🎲";
  EXPECT_EQ(field::parse(json{text}.text).text(), text);
  EXPECT_THAT(json{text}.text, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xc2\x9b"))));
}

TEST(json, spells_out_bytes_that_are_not_utf8) {
  EXPECT_EQ(field::parse(json{"a\xff"}.text).text(), R"(a\xff)");
}

TEST(result_csv, has_a_row_for_each_player) {
  EXPECT_EQ(written(write_matches_csv, study()),
            "match,name,strategy,games,wins,win_rate,low,high,exact,status\r\n"
            "0,Ada,hold-at,1000000,520100,0.5201,0.519120734838,0.521079110736,,finished\r\n"
            "0,Grace,hold-at,1000000,479900,0.4799,0.478920889264,0.480879265162,,finished\r\n");
}

TEST(result_csv, leaves_empty_what_is_not_known) {
  EXPECT_THAT(written(write_matches_csv, odds()),
              HasSubstr("\n0,Ada,hold-at,,,,,,0.520000000000,finished\r"));
  EXPECT_THAT(written(write_matches_csv, sweep_of(duel(), "game.goal", {forfeited_by(0)})),
              AllOf(HasSubstr(",status,game.goal\r"), HasSubstr("\n0,Ada,hold-at,,,,,,,forfeit,20\r")));
}

TEST(result_csv, keeps_a_formula_as_text) {
  EXPECT_THAT(written(write_matches_csv, study("=1+1")), HasSubstr("\n0,'=1+1,hold-at,"));
  EXPECT_THAT(written(write_ranking_csv, ranked(study("=1+1"))), HasSubstr("\n'=1+1,1,"));
  for (const std::string text : {"+1", "-1", "@A1", " =1"}) EXPECT_EQ(csv_text(text), "'" + text);
  EXPECT_EQ(csv_text("1+1=2"), "1+1=2");
}

TEST(result_csv, quotes_what_would_split_a_cell) {
  EXPECT_EQ(csv_text(R"(Ada, "the first")"), R"("Ada, ""the first""")");
  EXPECT_EQ(csv_text("a;=1+1"), R"("a;'=1+1")");
  EXPECT_EQ(csv_text(R"(a; @b;"-c";d=e;)"), R"("a;' @b;'""-c"";d=e;")");
  EXPECT_EQ(csv_text("a\t=1+1").find('\t'), std::string::npos);
  EXPECT_EQ(csv_text("a\r\nb").find_first_of("\r\n"), std::string::npos);
}

TEST(ranking_csv, is_best_first_without_the_noise_of_adding_rates) {
  EXPECT_THAT(
      written(write_ranking_csv, tournament_of_three({won({1, 9}), won({2, 8}), won({9, 1})})),
      AllOf(StartsWith("name,rank,win_rate,low,high,exact,forfeits,too_close_to_next\r\nGrace,1,0.9,"),
            HasSubstr("\nAda,3,0.15,")));
}

TEST(policy_csv, has_the_move_and_the_chance_in_every_position) {
  const pig::outcome_table coin = pig::piglet();
  const auto best = std::make_shared<const pig::policy>(pig::optimal_policy(coin, 2));
  std::string text;
  write_policy_csv({coin, {best, best}}, *best, 0, 2, [&](std::string_view piece) { text += piece; });
  // 4/7, 5/7, 2/5, 3/5, 4/5 and 2/3, from the game's six equations.
  EXPECT_EQ(text, "own,other,turn,move,win_chance\r\n"
                  "0,0,0,roll,0.571428571429\r\n0,0,1,roll,0.714285714286\r\n"
                  "0,1,0,roll,0.400000000000\r\n0,1,1,roll,0.600000000000\r\n"
                  "1,0,0,roll,0.800000000000\r\n1,1,0,roll,0.666666666667\r\n");
}

} // namespace
} // namespace dicegame::formats
