// Replays the fuzzer's starting cases and its findings. A name that starts with "bad-" must be refused.
#include "base/files.hpp"
#include "base/limits.hpp"
#include "tests/fuzz/readers.hpp"

#include <gtest/gtest.h>

namespace dicegame::fuzz {
namespace {

TEST(fuzz_cases, are_accepted_or_refused_as_their_names_say) {
  const std::filesystem::path cases = DICEGAME_SOURCE_DIR "/tests/fuzz/cases";
  for (const reader& each : readers) {
    EXPECT_FALSE(std::filesystem::is_empty(cases / each.name));
    for (const auto& file : std::filesystem::directory_iterator{cases / each.name}) {
      SCOPED_TRACE(file.path());
      const bool is_bad = file.path().filename().string().starts_with("bad-");
      EXPECT_NO_THROW(EXPECT_EQ(each.read(read_file(file, limits::mebibyte)), !is_bad));
    }
  }
}

} // namespace
} // namespace dicegame::fuzz
