#include "base/text.hpp"

#include <gmock/gmock.h>

namespace dicegame {
namespace {

using namespace std::chrono_literals;

TEST(text, printable_escapes_controls_and_broken_utf8) {
  EXPECT_EQ(printable("Zoë 🎲"), "Zoë 🎲");
  EXPECT_EQ(printable("a\n\x1b[0m"), "a\\x0a\\x1b[0m");
  EXPECT_EQ(printable("\u2028"), "\\u2028");
  EXPECT_EQ(printable("\xc0\x80 \xed\xa0\x80 \xe2\x82"), "\\xc0\\x80 \\xed\\xa0\\x80 \\xe2\\x82");
  EXPECT_EQ(printable_lines("a\r\nb"), "a\\x0d\nb");
}

TEST(text, long_quotations_are_cut) {
  EXPECT_EQ(in_quotes("Ada"), "\"Ada\"");
  EXPECT_EQ(in_quotes(std::string(1'000, 'x')), '"' + std::string(240, 'x') + "...\"");
}

TEST(text, a_cut_falls_between_characters) {
  EXPECT_EQ(in_quotes(std::string(239, 'x') + "ëë"), '"' + std::string(239, 'x') + "...\"");
}

TEST(text, width_counts_terminal_columns) {
  EXPECT_EQ(display_width(""), 0U);
  EXPECT_EQ(display_width("Zoë"), 3U);
  EXPECT_EQ(display_width("骰子"), 4U);
  EXPECT_EQ(display_width("Zoe\u0308"), 3U);
  EXPECT_EQ(display_width("\u0E01\u0E34\u0E48"), 1U);
  EXPECT_EQ(display_width("🎲"), 2U);
}

TEST(text, shell_words_are_quoted_only_when_needed) {
  EXPECT_EQ(shell_word("game.goal=50"), "game.goal=50");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("Ada's $bot"), "'Ada'\\''s $bot'");
}

TEST(text, words_are_trimmed_split_and_normalised) {
  EXPECT_EQ(trimmed(" \ta b\r\n"), "a b");
  EXPECT_EQ(trimmed("  "), "");
  EXPECT_THAT(split("a,,b", ','), testing::ElementsAre("a", "", "b"));
  EXPECT_EQ(keyword(" Hold_At "), "hold-at");
}

TEST(text, suggests_a_close_word_or_else_lists_them_all) {
  const std::vector<std::string> known{"threshold", "name", "count"};
  EXPECT_EQ(suggestion("treshold", known), "did you mean \"threshold\"?");
  EXPECT_EQ(suggestion("zebra", known), "use \"threshold\", \"name\" or \"count\"");
  EXPECT_EQ(suggestion("zebra", {}), "remove it");
}

TEST(text, counts_are_shown_in_groups) {
  EXPECT_EQ(grouped(999), "999");
  EXPECT_EQ(grouped(1'234'567), "1,234,567");
  EXPECT_EQ(counted(1, "game"), "1 game");
  EXPECT_EQ(counted(2'000, "match", "matches"), "2,000 matches");
}

TEST(text, counts_are_read_exactly_or_not_at_all) {
  for (const char* text : {"1000000", "1_000_000", "1e6"}) EXPECT_EQ(parse_count(text), 1'000'000U) << text;
  EXPECT_EQ(parse_count("9223372036854775807"), 9'223'372'036'854'775'807U);
  for (const char* text : {"", "_", "-1", "1.5", "1e30", "nan", "12x", "18446744073709551616"})
    EXPECT_EQ(parse_count(text), std::nullopt) << text;
}

TEST(text, durations_need_a_unit) {
  EXPECT_EQ(parse_duration("300ms"), 300ms);
  EXPECT_EQ(parse_duration("1.5 s"), 1'500ms);
  EXPECT_EQ(parse_duration("5min"), 5min);
  EXPECT_EQ(parse_duration("0"), 0s);
  for (const char* text : {"", "5", "-1s", "infs", "3 weeks"}) EXPECT_FALSE(parse_duration(text)) << text;
  EXPECT_EQ(spoken_duration(300ms), "300 ms");
  EXPECT_EQ(spoken_duration(5min), "5 min");
}

} // namespace
} // namespace dicegame
