#include "games/race/die.hpp"
#include "games/race/judge.hpp"
#include "games/race/running_order.hpp"
#include "tests/games/on_each_instruction_set.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <tuple>

namespace dicegame::race {
namespace {

struct match {
  std::uint64_t seed = 1;
  int sides = 6;
  std::vector<std::vector<int>> weights; // for each player; empty for a fair die
  std::vector<double> paces;
  seating order = seating::fixed;
  game_range range;

  int players() const { return static_cast<int>(paces.size()); }
  std::uint64_t key(int player) const { return derived_key(seed, key_use::player, player); }
};

struct timed_throw {
  std::int64_t time;
  threw event;
};

/// One race by the rules as written. It shares only the dice and the clock with the code under test.
struct plain_race {
  plain_race(const match& given, std::uint64_t game) {
    dice shared{given.seed, game / 16};
    for (std::uint64_t roll = 0; roll <= game % 16; ++roll) target = shared.roll(given.sides);
    const simulated_clock clock(given.seed);
    for (int player = 0; player < given.players(); ++player) {
      dice source(given.key(player), game);
      std::uint32_t score = 0;
      for (std::int64_t ticks = 0, face = 0; face != target;) {
        face = throw_die(source, given.sides, given.weights[player]);
        ticks += clock.ticks(game, player, score++);
        throws.push_back(
            {simulated_clock::time(ticks, given.paces[player]), {player, static_cast<int>(face)}});
      }
      throws.back().event.final_score = score;
      scores.push_back(score);
    }
    std::ranges::sort(throws, [&](const timed_throw& a, const timed_throw& b) {
      return a.time != b.time ? a.time < b.time : clock.goes_before(game, a.event.player, b.event.player);
    });
    result.score = std::ranges::min(scores);
    result.winner = std::ranges::find(throws, result.score, [](const timed_throw& each) {
                      return each.event.final_score;
                    })->event.player;
    for (int player = 0; player < given.players(); ++player)
      if (scores[player] == result.score) result.tied.push_back(player);
    if (result.tied.size() == 1) result.tied.clear();
  }

  static int throw_die(dice& source, int sides, const std::vector<int>& weights) {
    if (weights.empty()) return source.roll(sides);
    int side = source.roll(std::accumulate(weights.begin(), weights.end(), 0));
    int face = 0;
    while (side > 0) side -= weights[face++];
    return face;
  }

  int target = 0;
  std::vector<timed_throw> throws; // in the order that counts
  std::vector<std::uint32_t> scores;
  won result;
};

match random_match(int number) {
  dice source(2026, number);
  match drawn{.seed = std::uint64_t{0x0123'4567'89AB'CDEF} * (number + 1) >> 1,
              .sides = 1 + source.roll(source.chance(0.6) ? 5 : 40),
              .order = source.chance(0.5) ? seating::rotate : seating::fixed,
              .range = {source.chance(0.5) ? 0 : (std::uint64_t{1} << 32) - 50, 200}};
  for (int player = 0; player <= number % 16; ++player) {
    std::vector<int>& weights = drawn.weights.emplace_back(source.chance(0.4) ? drawn.sides : 0);
    const int scale = std::array{1, 300, 200'000}[source.roll(3) - 1]; // totals of every word size
    for (int& weight : weights) weight = scale + source.roll(3 * scale) - 1;
    drawn.paces.push_back(source.chance(0.6) ? 1 : std::array{0.001, 0.5, 1.1, 1e3}[source.roll(4) - 1]);
  }
  return drawn;
}

std::vector<column<std::uint32_t>> throw_all(const match& given, const targets& drawn) {
  std::vector<column<std::uint32_t>> scores(given.players());
  for (int player = 0; player < given.players(); ++player)
    scores[player] = die(given.sides, given.weights[player]).count_throws(given.key(player), drawn);
  return scores;
}

void expect_same_in_batches(const match& given, const std::vector<plain_race>& expected,
                            std::uint64_t lanes) {
  judge referee(given.seed, given.paces, given.order);
  scorer counts(given.players(), 1);
  scorer expected_counts(given.players(), 1);
  for (std::uint64_t first = given.range.first; first < given.range.end(); first += lanes) {
    const game_range games{first, std::min(lanes, given.range.end() - first)};
    const targets drawn = draw_targets(given.seed, given.sides, first, games.count);
    const auto scores = throw_all(given, drawn);
    referee.begin(games);
    for (int i = 0; i < given.players(); ++i) { // in another order for each batch
      const int player = static_cast<int>((first + i) % given.players());
      referee.take(player, scores[player]);
    }
    referee.count(counts);
    const std::vector<ended_game> winners = referee.winners();
    for (std::uint64_t lane = 0, game = first; lane < games.count; ++lane, ++game) {
      const plain_race& plain = expected[game - given.range.first];
      ASSERT_EQ(drawn.faces[lane], plain.target) << "game " << game;
      for (int player = 0; player < given.players(); ++player)
        ASSERT_EQ(scores[player][lane], plain.scores[player]) << "game " << game;
      ASSERT_EQ(winners[lane].winner, plain.result.winner) << "game " << game;
      const std::size_t starter = given.order == seating::rotate ? game % given.players() : 0;
      expected_counts.count_win(plain.result.winner, starter, plain.result.score);
      expected_counts.count_ties(plain.result.tied.empty() ? 0 : 1);
    }
  }
  EXPECT_TRUE(counts.take() == expected_counts.take());
}

void expect_agreement(const match& given) {
  std::vector<plain_race> expected;
  for (std::uint64_t game = given.range.first; game < given.range.end(); ++game)
    expected.emplace_back(given, game).throws = std::vector<timed_throw>{};
  on_each_instruction_set([&] {
    for (const std::uint64_t lanes : {7, 65, 4'096}) {
      SCOPED_TRACE(testing::Message() << lanes << " lanes");
      expect_same_in_batches(given, expected, lanes);
    }
  });
}

TEST(race_batch, agrees_with_the_plain_rules_in_random_matches) {
  for (int number = 0; number < 48 && !HasFailure(); ++number) {
    SCOPED_TRACE(number);
    expect_agreement(random_match(number));
  }
}

// Enough games for ties after more than one block of the clock, and for equal times.
TEST(race_batch, agrees_with_the_plain_rules_in_rare_ties) {
  for (const int sides : {2, 30})
    expect_agreement({.sides = sides, .weights = {{}, {}}, .paces = {1, 1}, .range = {0, 10'000}});
}

TEST(race_batch, agrees_with_the_plain_rules_for_large_dice) {
  for (const int sides : {13'108, 16'384, 16'385})
    expect_agreement({.sides = sides, .weights = {{}, {}}, .paces = {1, 1}, .range = {0, 1}});
}

void expect_same_narration(const match& given, std::uint64_t game) {
  const plain_race expected(given, game);
  running_order race({.sides = given.sides}, given.seed, game, given.paces);
  ASSERT_EQ(race.opening().target, expected.target);
  // Each player's throws all arrive together, and the last player's first.
  std::vector<threw> told;
  for (int player = given.players() - 1; player >= 0; --player) {
    const die own(given.sides, given.weights[player]);
    dice source(given.key(player), game);
    for (std::uint32_t i = 0; i < expected.scores[player]; ++i)
      ASSERT_TRUE(race.accept(player, own.roll(source)));
    while (const auto event = race.next()) told.push_back(*event);
  }
  ASSERT_TRUE(race.finished());
  ASSERT_EQ(told.size(), expected.throws.size());
  const auto fields = [](const threw& of) { return std::tuple{of.player, of.face, of.final_score}; };
  for (std::size_t i = 0; i < told.size(); ++i) ASSERT_EQ(fields(told[i]), fields(expected.throws[i].event));
  EXPECT_EQ(race.result().winner, expected.result.winner);
  EXPECT_EQ(race.result().score, expected.result.score);
  EXPECT_EQ(race.result().tied, expected.result.tied);
}

TEST(running_order, narrates_the_throws_of_the_plain_rules) {
  for (int number = 0; number < 1'000 && !HasFailure(); ++number) {
    SCOPED_TRACE(number);
    expect_same_narration(random_match(number), number);
  }
}

TEST(running_order, by_arrival_a_tie_goes_to_the_first_to_arrive) {
  running_order race({.first_by = order::arrival}, 1, 0, {1, 1, 1});
  for (const int player : {1, 2, 0}) {
    ASSERT_TRUE(race.accept(player, race.opening().target));
    ASSERT_TRUE(race.next());
  }
  ASSERT_TRUE(race.finished());
  EXPECT_EQ(race.result().winner, 1);
  EXPECT_THAT(race.result().tied, testing::ElementsAre(0, 1, 2));
}

TEST(running_order, refuses_impossible_throws) {
  running_order race({}, 1, 0, {1, 1});
  EXPECT_FALSE(race.accept(0, 0));
  EXPECT_FALSE(race.accept(0, 7));
  EXPECT_TRUE(race.accept(0, race.opening().target));
  EXPECT_FALSE(race.accept(0, 1));
}

} // namespace
} // namespace dicegame::race
