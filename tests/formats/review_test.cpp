#include "formats/review.hpp"

#include "tests/games/made_up_results.hpp"

#include <gtest/gtest.h>

namespace dicegame::formats {
namespace {

TEST(review_verdict, says_when_learned_judges_itself) {
  const player learner = playing("Ada", "hog", "learned", value::table{{"effort", 1.0}, {"seed", 0}});
  const auto verdict_on = [](const player& reviewed, bool is_estimated) {
    return review_verdict(match_of(classic_pig(), {reviewed}),
                          {.is_estimated = is_estimated, .is_of_record = true});
  };
  EXPECT_EQ(verdict_on(learner, true),
            "Ada made no mistakes that the estimate can see. Here `learned` judges "
            "itself, and so misses most of its own mistakes.");
  EXPECT_EQ(verdict_on(learner, false), "Ada made no mistakes.");
  EXPECT_EQ(verdict_on(holding_at("Grace"), true), "Grace made no mistakes that the estimate can see.");
}

} // namespace
} // namespace dicegame::formats
