// Every release must open the files in tests/released/. Add files for a new version, and never rewrite these.
#include "base/files.hpp"
#include "formats/page/page.hpp"
#include "formats/stored/checkpoint.hpp"
#include "formats/stored/record.hpp"
#include "tests/runs/checked_page.hpp"

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

std::string stored(const std::string& name) {
  return read_file(DICEGAME_SOURCE_DIR "/tests/released/1.0.0/" + name, limits::stored_file_bytes);
}

std::string narration_of(const std::string& name) {
  std::string narration;
  replay(stored(name), name, runs::check_by_rules(), [&](std::string_view piece) { narration += piece; });
  return narration;
}

TEST(version_1, records_replay) {
  EXPECT_THAT(narration_of("race-record-1.jsonl"),
              EndsWith("Player 1 won with a score of 6\nThanks for playing!\n"));
  EXPECT_THAT(narration_of("pig-record-1.jsonl"), EndsWith("score of 13.\n\n    Player 1 wins!!!\n"));
}

TEST(version_1, results_and_records_make_a_page) {
  for (const std::string name : {"result-1.json", "race-record-1.jsonl", "pig-record-1.jsonl"})
    EXPECT_THAT(checked_page({stored(name), name}), HasSubstr(R"("seed": "2026")")) << name;
}

TEST(version_1, checkpoints_open) {
  const checkpoint progress = read_checkpoint(stored("checkpoint-1.jsonl"), "checkpoint-1.jsonl");
  EXPECT_EQ(progress.seed, 2026);
  EXPECT_THAT(progress.done_by_id.at(0).wins, ElementsAre(55, 45));
}

} // namespace
} // namespace dicegame::formats
