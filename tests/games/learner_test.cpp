#include "games/catalogue.hpp"
#include "games/turns/learned/learned_bytes.hpp"
#include "games/turns/learned/learning.hpp"
#include "games/turns/learned/self_play.hpp"
#include "games/turns/learned/survey.hpp"
#include "tests/games/on_each_instruction_set.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace dicegame::turns {
namespace {

problem shipped_game(const std::string& kind, std::size_t seats, const detail::option_values& options = {}) {
  rules game = std::get<rules>(*catalogue{}.find_game(kind));
  game.code_options = options;
  return {seated(game, seats)};
}

std::string bytes_learnt(problem given, int threads, int seed = 0) {
  given.threads = threads;
  return to_bytes(learn({0.001, seed}, given), "key");
}

TEST(learner, learns_the_same_bits_with_any_threads_and_instruction_set) {
  const problem given = shipped_game("hog", 3, {{"goal", 20}, {"dice", 3}});
  const std::string expected = bytes_learnt(given, 1);
  EXPECT_EQ(to_hex(fingerprint_of(expected)), "fec1cf2b5c832711") << "and so on any machine";
  EXPECT_TRUE(bytes_learnt(given, 3) == expected);
  on_each_instruction_set([&] { EXPECT_TRUE(bytes_learnt(given, 2) == expected); });
  EXPECT_FALSE(bytes_learnt(given, 1, 1) == expected);
}

TEST(learner, reads_back_only_its_own_whole_network) {
  const problem given = shipped_game("ur", 2, {{"pieces", 1}});
  const std::string stored = bytes_learnt(given, 2);
  EXPECT_TRUE(to_bytes(learned_from_bytes(stored, "key", given).value(), "key") == stored);
  EXPECT_FALSE(learned_from_bytes(stored, "other", given));
  EXPECT_FALSE(learned_from_bytes(stored.substr(0, stored.size() / 2), "key", given));
  EXPECT_FALSE(learned_from_bytes(stored, "key", shipped_game("hog", 3)));
}

TEST(learner, teaches_only_chances_that_are_possible) {
  const problem given = shipped_game("hog", 3, {{"goal", 20}, {"dice", 3}});
  const learned_game known = learn({0.001, 0}, given);
  detail::rules_progress progress;
  lookahead ahead{given.rules};
  ahead.start_afresh(known, progress);
  self_play game{ahead.model(), {1}};
  while (game.of_worths.size() < 5'000) game.play_stretch(ahead, known, progress);
  for (std::size_t i = 0; i < game.of_worths.size(); ++i) {
    const std::span chances{game.of_worths.target(i), ahead.model().figures()};
    ASSERT_GE(std::ranges::min(chances), 0);
    ASSERT_NEAR(std::accumulate(chances.begin(), chances.end(), 0.0), 1, 1e-6);
  }
}

TEST(learner, looks_as_far_ahead_as_it_can_afford) {
  const auto reach_in = [](const problem& given) {
    return survey_game(given, horizon::next_turn, {1}).reach;
  };
  EXPECT_EQ(reach_in(shipped_game("ur", 2)), horizon::next_turn);
  EXPECT_EQ(reach_in(shipped_game("farkle", 2)), horizon::next_stop);
}

} // namespace
} // namespace dicegame::turns
