#include "games/answer_memory.hpp"

#include <gtest/gtest.h>

namespace dicegame {
namespace {

TEST(answer_memory, recalls_what_it_was_told_and_keeps_within_its_size) {
  position_keys keys{27'000, 3};
  for (std::size_t i = 0; i < keys.size(); ++i)
    std::ranges::copy(std::array{i % 30, i / 30 % 30, 0xFFFF - i / 900}, keys.start_of(i));
  answer_memory roomy{keys.width, 1 << 20};
  answer_memory small{keys.width, 1 << 12};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    ASSERT_EQ(roomy.recall(keys[i]), answer_memory::unknown);
    for (answer_memory* each : {&roomy, &small}) each->remember(keys[i], i % 1'000);
  }
  for (std::size_t i = 0; i < keys.size(); ++i) ASSERT_EQ(roomy.recall(keys[i]), i % 1'000);
  for (std::size_t i = 0; i < keys.size(); ++i)
    ASSERT_EQ(small.recall(keys[i]), i < 256 ? i : answer_memory::unknown);
  EXPECT_EQ(small.bytes(), 1 << 12);
}

} // namespace
} // namespace dicegame
