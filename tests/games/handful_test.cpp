// `total`, `highest` and `lowest`, in play and for the solver.
#include "games/turns/exact/handful_chances.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

namespace dicegame::turns {
namespace {

using detail::reading;

int read_from(auto& dice, reading wanted, int count, int sides) {
  if (wanted == reading::total) return dice.total(count, sides);
  return wanted == reading::highest ? dice.highest(count, sides) : dice.lowest(count, sides);
}

int read_die_by_die(auto& dice, reading wanted, int count, int sides) {
  std::vector<int> faces(count);
  for (int& face : faces) face = dice.roll(sides);
  if (wanted == reading::total || faces.empty()) return std::accumulate(faces.begin(), faces.end(), 0);
  return wanted == reading::highest ? std::ranges::max(faces) : std::ranges::min(faces);
}

std::map<int, double> chances_of(auto read) {
  std::map<int, double> chances;
  detail::every_throw dice{{.of_handful = handful_chances}};
  do {
    const int number = read(dice);
    chances[number] += dice.chance();
  } while (dice.advance());
  return chances;
}

constexpr std::array all_readings{reading::total, reading::highest, reading::lowest};

TEST(a_handful, has_the_dice_of_so_many_single_rolls) {
  detail::random_stream at_once{7};
  detail::random_stream singly{7};
  for (const reading wanted : all_readings)
    for (const int count : {0, 1, 2, 20, 100}) {
      detail::seeded_dice one{at_once};
      detail::seeded_dice other{singly};
      EXPECT_EQ(read_from(one, wanted, count, 20), read_die_by_die(other, wanted, count, 20));
    }
}

TEST(a_handful, has_the_chances_of_so_many_single_rolls) {
  for (const reading wanted : all_readings)
    for (const auto& size : {std::pair{0, 6}, {1, 1}, {3, 1}, {2, 20}, {5, 6}, {9, 2}, {4, 7}}) {
      auto found = chances_of([&](auto& dice) { return read_from(dice, wanted, size.first, size.second); });
      const auto right =
          chances_of([&](auto& dice) { return read_die_by_die(dice, wanted, size.first, size.second); });
      ASSERT_EQ(found.size(), right.size());
      for (const auto& [number, chance] : right) EXPECT_NEAR(found[number], chance, 1e-13);
    }
}

// The counts are coefficients of (x + ... + x^6)^20, and 6^20 is exact in a double.
TEST(a_handful, has_each_chance_of_20d6_to_the_last_bit) {
  const std::span chances = handful_chances(reading::total, 20, 6);
  constexpr double all_ways = 3'656'158'440'062'976;
  ASSERT_EQ(chances.size(), 101);
  EXPECT_EQ(chances[0], 1 / all_ways);
  EXPECT_EQ(chances[99], 20 / all_ways);
  EXPECT_EQ(chances[50], 189'456'975'899'496 / all_ways);
}

TEST(a_handful, is_refused_if_it_is_impossible_or_too_large_to_solve) {
  detail::random_stream stream;
  for (const auto& [count, sides] : {std::pair{-1, 6}, {101, 6}, {2, 0}, {100, 100'000'000}})
    EXPECT_THROW(detail::seeded_dice{stream}.total(count, sides), detail::broken_rule);
  EXPECT_THROW(handful_chances(reading::total, 3, 500'000), detail::too_many_outcomes);
}

} // namespace
} // namespace dicegame::turns
