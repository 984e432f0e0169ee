#include "games/match_measures.hpp"
#include "tests/games/made_up_results.hpp"

#include <dicegame/dice.hpp>
#include <gtest/gtest.h>

namespace dicegame {
namespace {

TEST(tally, adds_up_alike_in_any_order_whichever_measures_its_parts_have) {
  const std::array<measure, 3> measures{{{"pot"}, {"pot", 0}, {"busts", 0}}};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    dice chance{seed, 0};
    std::array<tally, 4> parts;
    std::map<measure, distribution> expected;
    for (tally& part : parts) {
      part = won({static_cast<std::uint64_t>(chance.roll(4) - 1)}).counts;
      part.games += part.unfinished = chance.roll(2) - 1;
      for (const measure& measured : measures) {
        const bool is_taken = chance.chance(0.5) || &part == &parts[seed % parts.size()];
        if (is_taken) part.measures[measured] = {};
        if (is_taken && measured.is_note()) part.notes[measured] = {};
        distribution& of_all = expected[measured];
        for (std::uint64_t game = 0; game < part.finished(); ++game) {
          const int number = is_taken ? chance.roll(2'000) - 1'000 : 0;
          of_all.add(number);
          if (is_taken) part.measures[measured].add(number);
        }
      }
    }
    std::array order{0, 1, 2, 3};
    do {
      tally first_half = parts[order[0]];
      tally second_half = parts[order[2]];
      first_half += parts[order[1]];
      second_half += parts[order[3]];
      tally sum = first_half += second_half;
      ASSERT_TRUE(sum.adds_up()) << seed;
      sum.measures.erase(measure::length());
      ASSERT_EQ(sum.measures, expected) << seed;
    } while (std::ranges::next_permutation(order).found);
  }
}

TEST(tally, is_not_of_a_match_if_any_part_is_amiss) {
  const match game = match_of(classic_pig(), {holding_at("Ada"), holding_at("Grace")});
  const auto fits_after = [&](auto change) {
    tally counts = won({3, 1}).counts;
    change(counts);
    return could_be_of(game, counts);
  };
  const auto with_note = [](const measure& note, std::uint64_t games = 4, occurrence seen = {}) {
    tally counts = won({3, 1}).counts;
    counts.measures[note] = {.counts = {games}};
    counts.notes[note] = seen;
    return counts;
  };
  EXPECT_TRUE(fits_after([](tally& /*unchanged*/) {}));
  EXPECT_TRUE(with_note({"pot"}).adds_up());
  EXPECT_FALSE(could_be_of(game, with_note({"pot"}))) << "Pig takes no notes";
  EXPECT_FALSE(with_note({"pot"}, 1).adds_up()) << "of one game in four";
  EXPECT_FALSE(with_note({"pot"}, 4, {5, 0}).adds_up()) << "in five games of four";
  EXPECT_FALSE(with_note({"pot", 0}).adds_up()) << "of one player";
  EXPECT_FALSE(with_note({"pot", 2}).adds_up()) << "of no player";
  EXPECT_FALSE(fits_after([](tally& counts) { counts.measures[{"points"}] = {.counts = {4}}; }))
      << "not Pig's";
  EXPECT_FALSE(fits_after([](tally& counts) { counts.rows.win_parts = {0}; }))
      << "rows that no one asked for";
  EXPECT_FALSE(fits_after([](tally& counts) { counts.measures.clear(); })) << "no lengths";
  EXPECT_FALSE(fits_after([](tally& counts) { counts.measures[measure::length()].fixed_width = 2; }));
  EXPECT_FALSE(fits_after([](tally& counts) { counts.wins = counts.seat_wins = {2, 1}; })) << "no winner";
}

} // namespace
} // namespace dicegame
