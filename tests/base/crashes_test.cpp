#include "base/crashes.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace dicegame {
namespace {

TEST(catch_crashes, puts_back_a_handler_that_was_replaced) {
  catch_crashes();
  const auto ours = std::signal(SIGTRAP, SIG_DFL);
  ASSERT_NE(ours, SIG_DFL);
  catch_crashes();
  EXPECT_EQ(std::signal(SIGTRAP, SIG_DFL), ours);
}

} // namespace
} // namespace dicegame
