#include "formats/conclusions.hpp"

#include "formats/stored/result.hpp"
#include "tests/formats/written.hpp"

#include <gmock/gmock.h>

#include <random>

namespace dicegame::formats {
namespace {

using testing::StartsWith;

TEST(who_leads, names_no_leader_among_players_who_may_be_equal) {
  EXPECT_THAT(who_leads(duel(), won({510, 490})), StartsWith("Too close to call"));
  EXPECT_EQ(who_leads(duel(), won({400, 600})),
            "Grace wins most often: 60.00% (95% interval 56.93% to 62.99%).");
  EXPECT_THAT(who_leads(ranking(tournament_of_three({won({5, 5}), won({7, 3}), won({7, 3})})), true),
              StartsWith("Ada and Grace share first place"));
}

TEST(who_leads, gives_the_exact_chance_that_it_went_by) {
  match_result unlucky = won({515, 485});
  unlucky.exact = exact_figures{{0.49, 0.51}};
  EXPECT_EQ(who_leads(duel(), unlucky), "Grace has the best chance: 51.00% (exact).");
  unlucky.exact = exact_figures{{0.5, 0.5 + 1e-15}};
  EXPECT_THAT(who_leads(duel(), unlucky), StartsWith("No one player leads"));
}

TEST(who_leads, shows_three_digits_of_a_small_mean_and_no_sign_of_a_zero) {
  game_facts facts = turns::facts_named("wager");
  facts.alone = aim::most_points;
  const match game =
      match_of(turns::rules{.facts = std::make_shared<const game_facts>(facts)}, {holding_at("Ada")});
  const auto said = [&](double points) {
    return who_leads(game, {.exact = exact_figures{
                                .win_chance = {1}, .means = {{measure::points(0), points}}, .error = 1e-8}});
  };
  EXPECT_EQ(said(-0.01414), "Ada scores -0.0141 points on average (exact).");
  EXPECT_EQ(said(-3e-9), "Ada scores 0.00 points on average (exact).");
  EXPECT_EQ(said(254.5896), "Ada scores 254.59 points on average (exact).");
}

TEST(sweep_points, doubts_a_mean_of_one_game) {
  match_result quicker = won({1});
  quicker.counts.measures[measure::length()].sum = 9;
  const result played =
      sweep_of(match_of(classic_pig(), {holding_at("Ada")}), "game.goal", {won({1}), quicker});
  EXPECT_THAT(sweep_points::doubt(sweep_points{played}.showings().at("Ada")),
              StartsWith("Too close to call"));
}

TEST(who_beats_whom, gives_two_players_at_a_larger_table_the_whole_between_them) {
  const match game = match_of(classic_pig(), {holding_at("Ada"), holding_at("Grace"), holding_at("Alan")});
  const result played = ranked(result_of({game}, {won({60, 30, 10})}));
  const auto grid = who_beats_whom(played, ranking(played), 3);
  EXPECT_DOUBLE_EQ(grid[1][2].share.simulated.value_or(0), 0.75);
  EXPECT_DOUBLE_EQ(grid[2][1].share.simulated.value_or(0), 0.25);
}

TEST(who_beats_whom, leaves_an_offenders_tables_out_of_what_two_others_make_of_each_other) {
  const auto table_with = [](const char* third) {
    return match_of(classic_pig(), {holding_at("Ada"), holding_at("Grace"), holding_at(third)});
  };
  const result played = ranked(result_of({table_with("Alan"), table_with("Bot"), table_with("Bot")},
                                         {won({60, 30, 10}), won({0, 90, 10}), forfeited_by(2)}));
  EXPECT_DOUBLE_EQ(who_beats_whom(played, ranking(played), 2)[0][1].share.simulated.value_or(0), 2.0 / 3);
}

TEST(sweep_points, has_no_best_if_all_are_level) {
  const result played = sweep_of(duel(), "game.goal", {won({50, 50}), won({50, 50})});
  EXPECT_EQ(sweep_points{played}.showings().at("Ada").best, std::nullopt);
}

// The page's conclusions come from the stored result, and the text's from the one in memory.
TEST(conclusions, are_the_same_after_a_result_has_been_stored) {
  const auto all_of = [](const result& played) {
    const sweep_points sweep{played};
    std::string said = sweep.focus;
    for (const auto& [name, showing] : sweep.showings())
      said += name + json(showing.best).text + json(showing.overlapping).text;
    for (const auto& [first_match, rows] : sweep.points) {
      said += who_leads(rows, true);
      for (const ranking_row& row : rows) said += ranking_row_json(row, true).line();
      for (const auto& row : who_beats_whom(played, rows, rows.size()))
        for (const meeting& met : row) said += json(met.share.known()).text + json(met.match_to_show).text;
    }
    return said;
  };
  std::mt19937_64 chance{1};
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<match> matches;
    std::vector<match_result> played_matches;
    for (int point = 0; point < 3; ++point)
      for (match game : round_robin({holding_at("Ada"), holding_at("Grace"), holding_at("Alan")}, 20)) {
        game.parameters.set("player.Grace.threshold", point / 2);
        game.parameters.set("player.Ada.threshold", 1);
        matches.push_back(game);
        const std::uint64_t wins = chance() % 21;
        played_matches.push_back(chance() % 9 == 0 ? forfeited_by(wins % 2) : won({wins, 20 - wins}));
      }
    result played = ranked(result_of(matches, played_matches), 3);
    played.played.scenario_text =
        "[sweep]\n\"player.Grace.threshold\" = [0, 0, 1]\n\"player.Ada.threshold\" = [1]\n";
    ASSERT_EQ(all_of(read_result(field::parse(written(write_json, played)))), all_of(played));
  }
}

} // namespace
} // namespace dicegame::formats
