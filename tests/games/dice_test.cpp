#include "games/keys.hpp"
#include "games/race/clock.hpp"

#include <Random123/philox.h>
#include <dicegame/dice.hpp>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace dicegame {
namespace {

using testing::ElementsAre;

std::vector<int> first_rolls(int sides, int count) {
  dice source(2026, 7);
  std::vector<int> rolls(count);
  for (int& roll : rolls) roll = source.roll(sides);
  return rolls;
}

TEST(philox, matches_random123) {
  std::mt19937 bits(1);
  const auto word = [&] { return static_cast<std::uint32_t>(bits()); };
  const auto both = [](std::uint64_t low, std::uint64_t high) { return high << 32 | low; };
  for (int i = 0; i < 1'000; ++i) {
    const philox4x32_ctr_t counter{{word(), word(), word(), word()}};
    const philox4x32_key_t key{{word(), word()}};
    const philox4x32_ctr_t expected = philox4x32_R(10, counter, key);
    ASSERT_THAT(detail::philox(both(key[0], key[1]), both(counter[0], counter[1]), counter[2], counter[3]),
                testing::ElementsAreArray(expected.v));
  }
}

// Users rely on these never changing. They were worked out from docs/dice.md by a separate program.
TEST(dice, a_seed_keeps_its_rolls) {
  EXPECT_THAT(first_rolls(6, 18), ElementsAre(3, 5, 5, 6, 4, 2, 6, 2, 5, 6, 5, 2, 5, 5, 2, 1, 4, 6));
  EXPECT_THAT(first_rolls(100, 10), ElementsAre(46, 81, 55, 88, 82, 70, 80, 20, 64, 89));
  EXPECT_THAT(first_rolls(13108, 10),
              ElementsAre(5972, 10566, 7145, 11476, 10745, 9147, 10422, 2509, 5784, 11619));
  EXPECT_THAT(first_rolls(1000000, 5), ElementsAre(806038, 875497, 697797, 191404, 886393));
}

TEST(dice, a_seed_keeps_its_keys_and_clock) {
  EXPECT_EQ(derived_key(2026, key_use::player, 1), 17076157151776708552U);
  EXPECT_EQ(derived_key(2026, key_use::equal_times), 13285844974613569919U);
  EXPECT_EQ(derived_key(2026, key_use::thrower), 17986949973425843885U);
  EXPECT_EQ(with_name(2026, "Ada"), 3404767127875523465U);
  EXPECT_EQ(race::simulated_clock(2026).ticks(7, 1, 21), 225U);
}

TEST(dice, kept_words_give_every_combination_equally_often) {
  for (const std::uint32_t sides : {1, 2, 3, 6, 7, 15, 16, 17, 100, 9'363, 13'108, 16'384}) {
    const detail::die_shape shape(sides);
    std::vector<int> counts(shape.combinations);
    for (std::uint32_t word = 0; word <= 0xFFFF; ++word)
      if (const std::uint32_t product = word * shape.combinations; (product & 0xFFFF) >= shape.surplus)
        ++counts[product >> 16];
    EXPECT_THAT(counts, testing::Each(0x10000 / shape.combinations)) << sides;
  }
}

// Without redraws, 14,563 sides would make half of the faces 25% likelier than the rest.
TEST(dice, rolls_are_uniform) {
  constexpr int rolls = 1'000'000;
  for (const int sides : {2, 3, 6, 15, 16, 17, 10'000, 14'563, 16'384, 16'385, 1'000'000}) {
    std::vector<int> counts(sides);
    dice source(1, sides);
    for (int i = 0; i < rolls; ++i) {
      const int face = source.roll(sides);
      ASSERT_TRUE(face >= 1 && face <= sides);
      ++counts[face - 1];
    }
    const double bins = sides;
    double chi_square = 0;
    for (const int count : counts) chi_square += std::pow(count - rolls / bins, 2) / (rolls / bins);
    EXPECT_NEAR(chi_square, bins - 1, 5 * std::sqrt(2 * (bins - 1))) << sides;
  }
}

TEST(dice, two_rolls_from_one_word_are_independent) {
  std::array<int, 36> pairs{};
  const std::vector<int> rolls = first_rolls(6, 720'000);
  for (std::size_t i = 0; i < rolls.size(); i += 2) ++pairs.at((rolls[i] - 1) * 6 + rolls[i + 1] - 1);
  for (const int count : pairs) EXPECT_NEAR(count, 10'000, 500);
}

TEST(dice, chance_has_the_given_probability) {
  dice source(1, 0);
  int hits = 0;
  for (int i = 0; i < 100'000; ++i) hits += source.chance(0.2);
  EXPECT_NEAR(hits, 20'000, 5 * std::sqrt(100'000 * 0.2 * 0.8));
  EXPECT_FALSE(source.chance(0));
  EXPECT_TRUE(source.chance(1));
}

TEST(dice, a_die_needs_a_side) {
  EXPECT_EQ(dice(1, 0).roll(1), 1);
  EXPECT_THROW(dice(1, 0).roll(0), std::invalid_argument);
}

TEST(keys, names_do_not_run_together) {
  EXPECT_NE(with_name(with_name(1, "ab"), "c"), with_name(with_name(1, "a"), "bc"));
}

} // namespace
} // namespace dicegame
