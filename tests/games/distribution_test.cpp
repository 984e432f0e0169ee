#include "games/distribution.hpp"
#include "games/statistics.hpp"

#include <dicegame/dice.hpp>
#include <gtest/gtest.h>

#include <cmath>

namespace dicegame {
namespace {

TEST(distribution, is_the_same_in_any_order_and_grouping) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    dice chance{seed, 0};
    const int reach = 1 << chance.roll(29);
    const int lowest = 1 - chance.roll(reach);
    std::vector<int> numbers(chance.roll(50));
    for (int& each : numbers) each = lowest + chance.roll(chance.roll(reach));

    distribution in_order;
    std::array<distribution, 4> parts;
    for (const int each : numbers) in_order.add(each);
    for (auto each = numbers.rbegin(); each != numbers.rend(); ++each) parts[chance.roll(4) - 1].add(*each);
    distribution joined;
    for (const distribution& part : parts) joined += part;
    ASSERT_TRUE(joined == in_order) << seed;
    ASSERT_TRUE(joined.adds_up_to(numbers.size()));

    std::vector<std::uint64_t> counts(joined.counts.size());
    for (const int each : numbers) ++counts.at((each - joined.lowest()) / joined.width());
    ASSERT_EQ(counts, joined.counts);
  }
}

TEST(distribution, of_lengths_starts_at_1_and_puts_0_in_its_first_bucket) {
  distribution lengths = distribution::of_lengths();
  for (const int each : {0, 1, 256}) lengths.add(each);
  EXPECT_EQ(std::tuple(lengths.lowest(), lengths.width(), lengths.counts.front()), std::tuple(1, 1, 2U));
  lengths.add(257);
  EXPECT_EQ(std::tuple(lengths.width(), lengths.counts.size()), std::tuple(2, 129U));
  EXPECT_EQ(lengths.mean(4), 128.5);
}

TEST(distribution, gives_an_interval_even_for_a_small_spread_far_from_zero) {
  match_result played{.counts = {.games = 100}};
  for (int i = 0; i < 100; ++i) played.counts.measures[measure::points(0)].add(999'999'990 + i % 2);
  const rate points = mean_of(played, measure::points(0));
  EXPECT_EQ(points.simulated, 999'999'990.5);
  EXPECT_NEAR(points.margin(), 1.984217 * std::sqrt(25.0 / 99 / 100), 1e-6);
}

} // namespace
} // namespace dicegame
