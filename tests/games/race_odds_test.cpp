#include "base/limits.hpp"
#include "games/race/odds.hpp"

#include <dicegame/dice.hpp>
#include <dicegame/error.hpp>
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <numeric>

namespace dicegame::race {
namespace {

/// Goes through every set of players that can be the first to hit.
race_odds by_enumeration(int sides, const std::vector<std::vector<int>>& weights_of_players) {
  const std::size_t players = weights_of_players.size();
  race_odds odds{std::vector<double>(players)};
  for (int face = 0; face < sides; ++face) {
    const auto chance_of = [&](unsigned hitters) {
      double chance = 1;
      for (std::size_t i = 0; i < players; ++i) {
        const std::vector<int>& weights = weights_of_players[i];
        const double hits = weights[face] / std::accumulate(weights.begin(), weights.end(), 0.0);
        chance *= (hitters >> i & 1) != 0 ? hits : 1 - hits;
      }
      return chance;
    };
    const double rounds = 1 / (1 - chance_of(0)) / sides;
    odds.mean_score += rounds;
    for (unsigned hitters = 1; hitters < 1U << players; ++hitters) {
      const double chance = rounds * chance_of(hitters);
      if (std::popcount(hitters) > 1) odds.tie_chance += chance;
      for (std::size_t i = 0; i < players; ++i)
        odds.win_chance[i] += (hitters >> i & 1) * chance / std::popcount(hitters);
    }
  }
  return odds;
}

TEST(race_odds, two_fair_cubes) {
  const race_odds odds = exact_odds(6, std::vector<die_group>{{.players = 2}});
  EXPECT_NEAR(odds.win_chance.at(0), 0.5, 1e-14);
  EXPECT_NEAR(odds.mean_score, 36.0 / 11, 1e-14);
  EXPECT_NEAR(odds.tie_chance, 1.0 / 11, 1e-14);
}

TEST(race_odds, fair_dice_match_the_closed_forms) {
  for (const int sides : {2, 6, 100, 1'000'000})
    for (const int players : {1, 2, 7, 48, 73, 1'000, 100'000}) {
      SCOPED_TRACE(testing::Message() << players << " dice of " << sides << " sides");
      const double log_miss = std::log1p(-1.0 / sides);
      const double someone_hits = -std::expm1(players * log_miss);
      const double one_hits = players * std::exp((players - 1) * log_miss) / sides;
      const race_odds odds = exact_odds(sides, std::vector<die_group>{{.players = players}});
      EXPECT_NEAR(odds.win_chance.at(0) * players, 1, 1e-11);
      EXPECT_NEAR(odds.mean_score * someone_hits, 1, 1e-12);
      EXPECT_NEAR(odds.tie_chance, 1 - one_hits / someone_hits, 1e-12);
    }
}

TEST(race_odds, loaded_dice_match_enumeration) {
  for (int number = 0; number < 200; ++number) {
    SCOPED_TRACE(number);
    dice source(2026, number);
    const int sides = 1 + source.roll(7);
    const int most_weight = source.chance(0.5) ? 2 : 1'000;
    std::vector<die_group> groups(source.roll(4));
    std::vector<std::vector<int>> weights_of_players;
    for (die_group& group : groups) {
      std::vector<int> weights(sides, 1);
      if (source.chance(0.7)) {
        for (int& weight : weights) weight = source.roll(most_weight);
        group.weights = weights;
      }
      group.players = source.roll(2);
      weights_of_players.insert(weights_of_players.end(), group.players, weights);
    }

    const race_odds odds = exact_odds(sides, groups);
    const race_odds expected = by_enumeration(sides, weights_of_players);
    EXPECT_NEAR(odds.mean_score / expected.mean_score, 1, 1e-12);
    EXPECT_NEAR(odds.tie_chance, expected.tie_chance, 1e-12);
    for (std::size_t group = 0, player = 0; group < groups.size(); player += groups[group++].players)
      EXPECT_NEAR(odds.win_chance.at(group), expected.win_chance[player], 1e-12);
  }
}

TEST(race_odds, chances_add_up_in_a_crowd_of_extreme_dice) {
  const std::vector<die_group> groups{{{1, 99'999'999}, 1}, {{99'999'999, 1}, 40}, {{1, 1'000}, 99'000}};
  const race_odds odds = exact_odds(2, groups);
  double total = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) total += odds.win_chance.at(i) * groups[i].players;
  EXPECT_NEAR(total, 1, 1e-11);
}

TEST(race_odds, too_many_loaded_faces_are_refused) {
  constexpr int sides = 1'000'000;
  std::vector<die_group> groups(limits::max_loaded_faces / sides, {std::vector<int>(sides, 1)});
  groups.emplace_back();
  EXPECT_EQ(why_too_large(sides, groups), std::nullopt);
  groups.back() = groups.front();
  EXPECT_THAT(why_too_large(sides, groups), testing::Optional(testing::HasSubstr("loaded faces")));
  EXPECT_THROW(exact_odds(sides, groups), bad_input);
}

} // namespace
} // namespace dicegame::race
