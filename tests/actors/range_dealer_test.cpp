#include "actors/study/range_dealer.hpp"

#include "config/scenario.hpp"

#include <gtest/gtest.h>

namespace dicegame::actors {
namespace {

constexpr std::uint64_t games_in_each = 20'000;

plan three_matches(const std::string& strategy) {
  registry mine;
  mine.add_race_strategy(
      "stateful", "", [throws = 0](race::attempt& race) mutable { return ++throws > 0 ? race.target : 0; });
  catalogue strategies;
  strategies.add(mine);
  const config::reading how{{{"games", std::to_string(games_in_each)},
                             {"player.*.strategy", strategy},
                             {"sweep.game.sides", "[2, 3, 4]"}}};
  return config::read(config::race_of("2"), strategies, how).plan_with(1);
}

/// Its length is the sum of the games' numbers, which shows a game that was skipped or counted twice.
tally tally_of(game_range games) {
  if (games.count == 0) return {};
  const distribution lengths{.sum = (2 * games.first + games.count - 1) * games.count / 2};
  return {.games = games.count, .measures = {{measure::length(), lengths}}};
}

class dealing : public testing::TestWithParam<std::string> {};

TEST_P(dealing, counts_each_game_once_whatever_is_lost) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    ledger accounts;
    range_dealer cards{{three_matches(GetParam()).match_at, 0, 3, 100}, accounts};
    std::array<std::deque<range_dealer::dealt_range>, 4> out; // at each node's one table
    dice chance{seed, 0};
    for (int losses = 0, steps = 0; !cards.is_done(); ++steps) {
      ASSERT_LT(steps, 100'000);
      const int node = chance.roll(out.size()) - 1;
      if (chance.chance(0.5)) {
        if (const auto dealt = cards.next({node, 0}, out.size())) out[node].push_back(*dealt);
      } else if (chance.chance(0.2) && ++losses < 10) {
        for (const range_dealer::dealt_range& each : std::exchange(out[node], {})) cards.lost(each);
      } else if (!out[node].empty()) {
        const range_dealer::dealt_range dealt = out[node].front();
        out[node].pop_front();
        accounts.add(*dealt.game, dealt.games, tally_of(dealt.games));
        cards.played(dealt, 0.1);
      }
      accounts.look([](const ledger::results& so_far) {
        for (const auto& [id, each] : so_far) ASSERT_EQ(each.counts, tally_of({0, each.counts.games}));
      });
    }
    const ledger::results all = accounts.close();
    ASSERT_EQ(all.size(), 3);
    for (const auto& [id, each] : all) EXPECT_EQ(each.counts.games, games_in_each);
  }
}

TEST(a_match_whose_players_keep_state, starts_again_when_their_table_is_lost) {
  ledger accounts;
  range_dealer cards{{three_matches("stateful").match_at, 0, 1}, accounts};
  const range_dealer::dealt_range first = cards.next({0, 0}, 2).value();
  accounts.add(*first.game, first.games, tally_of(first.games));
  cards.played(first, 0.1);
  cards.lost(cards.next({0, 0}, 2).value());
  EXPECT_EQ(accounts.games_done(0), 0);
  EXPECT_TRUE(cards.next({1, 0}, 2).has_value());
}

INSTANTIATE_TEST_SUITE_P(players, dealing, testing::Values("fair", "stateful"));

} // namespace
} // namespace dicegame::actors
