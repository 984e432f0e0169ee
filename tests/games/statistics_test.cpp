#include "games/statistics.hpp"

#include "tests/games/made_up_results.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

namespace dicegame {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

template <class Field>
std::vector<Field> each(const std::vector<ranking_row>& rows, Field ranking_row::*field) {
  std::vector<Field> column;
  column.reserve(rows.size());
  for (const ranking_row& row : rows) column.push_back(row.*field);
  return column;
}

match_result exactly(double first_players_chance) {
  return {.exact = exact_figures{.win_chance = {first_players_chance, 1 - first_players_chance}}};
}

TEST(wilson_interval, has_the_known_ends) {
  EXPECT_THAT(wilson_interval(520'100, 1'000'000),
              ElementsAre(DoubleNear(0.519121, 5e-7), DoubleNear(0.521079, 5e-7)));
  EXPECT_THAT(wilson_interval(5, 10), ElementsAre(DoubleNear(0.236593, 5e-7), DoubleNear(0.763407, 5e-7)));
}

TEST(wilson_interval, reaches_0_and_1_exactly_and_is_never_a_point) {
  EXPECT_THAT(wilson_interval(0, 20), ElementsAre(0.0, DoubleNear(0.161125, 5e-7)));
  EXPECT_THAT(wilson_interval(20, 20), ElementsAre(DoubleNear(0.838875, 5e-7), 1.0));
  EXPECT_THAT(wilson_interval(0, 0), ElementsAre(0.0, 1.0));
}

TEST(wilson_interval, surrounds_the_rate_in_the_longest_match) {
  const auto [low, high] = wilson_interval(1, limits::games_in_match);
  EXPECT_GT(low, 0);
  EXPECT_LT(low, 1e-15);
  EXPECT_GT(high, 1e-15);
}

TEST(t_95, has_the_published_values_on_both_sides_of_its_table) {
  const std::pair<std::uint64_t, double> by_degrees[] = {
      {1, 12.706205}, {20, 2.085963}, {21, 2.079614}, {30, 2.042272}, {120, 1.979930}, {1'000'000'000, z_95}};
  for (const auto& [degrees, t] : by_degrees) EXPECT_NEAR(t_95(degrees + 1), t, 1e-6) << degrees;
}

// The lengths are geometric. The longest mean leaves a third of the games in the bucket that has no end.
TEST(mean_of, has_the_interval_of_the_lengths_behind_a_histogram) {
  constexpr int games = 20'000;
  for (const auto& [bucket_size, mean] : {std::pair{1U, 20U}, {8U, 100U}, {1U, 250U}, {4U, 1'000U}}) {
    detail::random_stream draws{1};
    scorer counts{1, bucket_size};
    distribution lengths;
    for (int game = 0; game < games; ++game) {
      std::uint32_t length = 1;
      while (draws.below(mean) != 0) ++length;
      counts.count_win(0, 0, length);
      lengths.add(length);
    }
    const double margin = t_95(games) * std::sqrt(lengths.spread(games) / (games - 1) / games);
    EXPECT_NEAR(mean_of({.counts = counts.take()}, measure::length()).margin(), margin, margin / 30) << mean;
  }
}

TEST(levelled, makes_exact_figures_equal_only_within_their_errors) {
  const auto exact = [](double figure) { return rate{.exact = figure, .exact_error = 1e-10}; };
  const std::vector rates{exact(0.25 + 1e-10), exact(0.25 + 1e-8), exact(0.25), rate{0.25 + 1e-6}};
  EXPECT_THAT(levelled(rates), ElementsAre(0.25, 0.25 + 1e-8, 0.25, 0.25 + 1e-6));
}

TEST(ranking, is_best_first_by_the_mean_over_matches_however_long_they_are) {
  const auto rows = ranking(tournament_of_three({won({400, 600}), won({7000, 3000}), won({800, 200})}));
  EXPECT_THAT(each(rows, &ranking_row::name), ElementsAre("Grace", "Ada", "Alan"));
  EXPECT_THAT(each(rows, &ranking_row::rank), ElementsAre(1, 2, 3));
  EXPECT_THAT(each(rows, &ranking_row::win_rate),
              ElementsAre(DoubleNear(0.7, 1e-12), DoubleNear(0.55, 1e-12), DoubleNear(0.25, 1e-12)));
  EXPECT_THAT(each(rows, &ranking_row::too_close_to_next), ElementsAre(false, false, false));
}

TEST(ranking, gives_equal_rates_one_rank) {
  const auto rows = ranking(tournament_of_three({won({500, 500}), won({700, 300}), won({700, 300})}));
  EXPECT_THAT(each(rows, &ranking_row::rank), ElementsAre(1, 1, 3));
  EXPECT_TRUE(rows[0].too_close_to_next);
}

TEST(ranking, calls_a_lead_only_once_there_are_games_enough) {
  const auto is_close = [](std::uint64_t hundreds) {
    const match_result easy = won({70 * hundreds, 30 * hundreds});
    return ranking(tournament_of_three({won({51 * hundreds, 49 * hundreds}), easy, easy}))[0]
        .too_close_to_next;
  };
  EXPECT_TRUE(is_close(10));
  EXPECT_FALSE(is_close(1000));
}

TEST(ranking, does_not_call_a_clean_sweep_of_two_games) {
  EXPECT_TRUE(ranking(tournament_of_three({won({2, 0}), won({2, 0}), won({2, 0})}))[0].too_close_to_next);
}

// This fails if the match that two players share is taken for two independent ones.
TEST(ranking, tells_equal_players_apart_one_time_in_twenty) {
  std::mt19937_64 coin{1};
  const std::vector<match> matches = round_robin({holding_at("Ada"), holding_at("Grace")}, 1000);
  int called = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::uint64_t wins = 0;
    for (int game = 0; game < 1000; ++game) wins += coin() & 1;
    called += ranking(ranked(result_of(matches, {won({wins, 1000 - wins})})))[0].too_close_to_next ? 0 : 1;
  }
  EXPECT_NEAR(called, 100, 35);
}

TEST(ranking, leaves_every_match_of_an_offender_out_of_the_others_means) {
  const auto rows = ranking(tournament_of_three({won({600, 400}), forfeited_by(1), won({100, 900})}));
  EXPECT_THAT(each(rows, &ranking_row::name), ElementsAre("Ada", "Grace", "Alan"));
  EXPECT_THAT(each(rows, &ranking_row::win_rate),
              ElementsAre(DoubleNear(0.6, 1e-12), DoubleNear(0.4, 1e-12), DoubleNear(0.45, 1e-12)));
  EXPECT_THAT(each(rows, &ranking_row::left_out), ElementsAre(1, 1, 0));
  EXPECT_THAT(each(rows, &ranking_row::forfeits), ElementsAre(0, 0, 1));
  EXPECT_FALSE(rows[1].too_close_to_next);
}

TEST(ranking, puts_offenders_after_even_a_player_without_a_rate) {
  const auto rows = ranking(tournament_of_three({forfeited_by(1), forfeited_by(1), won({600, 400})}));
  EXPECT_THAT(each(rows, &ranking_row::name), ElementsAre("Ada", "Grace", "Alan"));
  EXPECT_THAT(each(rows, &ranking_row::rank), ElementsAre(1, 2, 3));
  EXPECT_THAT(each(rows, &ranking_row::matches), ElementsAre(0, 2, 2));
}

TEST(ranking, is_for_the_innocent_what_it_would_be_without_the_offenders) {
  std::mt19937_64 chance{1};
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<player> entrants;
    for (char name = 'A'; name <= 'F'; ++name) entrants.push_back(holding_at({name}));
    const std::vector<match> matches = round_robin(entrants, 10);
    std::vector<match_result> outcomes;
    std::set<std::string> offenders;
    for (const match& game : matches) {
      const std::uint64_t wins = chance() % 11;
      outcomes.push_back(chance() % 8 == 0 ? forfeited_by(wins % 2) : won({wins, 10 - wins}));
      if (outcomes.back().forfeit) offenders.insert(game.players[wins % 2].name);
    }
    std::vector<match> clean_matches;
    std::vector<match_result> clean_outcomes;
    for (std::size_t i = 0; i < matches.size(); ++i) {
      if (offenders.contains(matches[i].players[0].name) || offenders.contains(matches[i].players[1].name))
        continue;
      clean_matches.push_back(matches[i]);
      clean_outcomes.push_back(outcomes[i]);
    }
    if (clean_matches.empty()) continue;
    const auto rows = ranking(ranked(result_of(matches, outcomes)));
    const auto figures = [](const ranking_row& row) {
      return std::tie(row.name, row.rank, row.win_rate, row.interval, row.too_close_to_next);
    };
    std::size_t place = 0;
    for (const ranking_row& alone : ranking(ranked(result_of(clean_matches, clean_outcomes))))
      ASSERT_EQ(figures(rows[place++]), figures(alone));
  }
}

TEST(ranking, of_exact_chances_is_close_only_where_they_are_level) {
  result solved = tournament_of_three({exactly(0.500001), exactly(0.7), exactly(0.7)});
  solved.simulated = false;
  EXPECT_THAT(each(ranking(solved), &ranking_row::too_close_to_next), ElementsAre(false, false, false));
  EXPECT_NEAR(ranking(solved)[0].exact.value_or(0), 0.6000005, 1e-12);
  solved.matches[0] = exactly(0.5 + 1e-15);
  EXPECT_THAT(each(ranking(solved), &ranking_row::rank), ElementsAre(1, 1, 3));
  EXPECT_TRUE(ranking(solved)[0].too_close_to_next);
}

TEST(ranking, starts_again_at_each_point_of_a_sweep) {
  std::vector matches(2, match_of(classic_pig(), {holding_at("Ada"), holding_at("Grace")}, 100));
  matches[0].parameters.set("game.goal", 50);
  matches[1].parameters.set("game.goal", 100);
  const auto rows = ranking(ranked(result_of(matches, {won({90, 10}), won({10, 90})}), 2));
  EXPECT_THAT(each(rows, &ranking_row::name), ElementsAre("Ada", "Grace", "Grace", "Ada"));
  EXPECT_THAT(each(rows, &ranking_row::rank), ElementsAre(1, 2, 1, 2));
  EXPECT_EQ(to_toml(*rows[2].parameters.find("game.goal")), "100");
}

/// Whether two equal players are ever told apart. One of them sweeps a mirrored set with a chance of `swept`.
bool are_told_apart(std::uint64_t seed, std::optional<double> swept) {
  const match game{.games = 10'000, .until_clear = true};
  detail::random_stream draws{seed};
  tally counts{.wins = {0, 0}, .set_wins = std::vector<distribution>(swept ? 2 : 0)};
  while (counts.games < game.games && !is_over(game, counts)) {
    const bool is_swept = static_cast<double>(draws.below(1'000)) < 1'000 * swept.value_or(0.5);
    const std::uint64_t won = is_swept ? 2 * draws.below(2) : 1;
    for (const std::size_t player : {0, 1}) {
      const std::uint64_t own = player == 0 ? won : 2 - won;
      counts.wins[player] += own;
      if (swept) counts.set_wins[player].add(static_cast<std::int64_t>(own) * detail::parts_of_win);
    }
    counts.games += 2;
  }
  return clearly_better(counts).has_value();
}

TEST(until_clear, tells_equal_players_apart_under_one_time_in_20) {
  for (const std::optional<double> swept : {std::optional<double>{}, {0.01}, {0.2}, {1.0}}) {
    int errors = 0;
    for (std::uint64_t seed = 0; seed < 500; ++seed) errors += are_told_apart(seed << 32, swept);
    EXPECT_LE(errors, 25) << swept.value_or(-1);
  }
}

} // namespace
} // namespace dicegame
