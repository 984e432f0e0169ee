// Files as people really save and type them.
#include "tests/config/support.hpp"

namespace dicegame::config {
namespace {

using namespace std::string_literals;

const std::string duel = pig_game + ada + grace;
const std::string clean = "games = 1000000\n" + duel;

std::string with_line_ends(const std::string& line_end) {
  std::string text;
  for (const char c : clean) text += c == '\n' ? line_end : std::string{c};
  return text;
}

std::string widened(const std::string& text, const std::string& before, const std::string& after) {
  std::string wide;
  for (const char c : text) wide.append(before).append(1, c).append(after);
  return wide;
}

TEST(saved_files, mean_the_same_in_any_encoding_and_with_any_line_ends) {
  const std::string windows = with_line_ends("\r\n");
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + clean, windows, with_line_ends("\r"), with_line_ends(" \t\n\n"),
        clean.substr(0, clean.size() - 1), windows + '\x1A', "\xFF\xFE" + widened(windows, "", "\0"s),
        "\xFE\xFF" + widened(clean, "\0"s, ""), widened(clean, "", "\0"s), widened(clean, "\0"s, ""),
        "\xFF\xFE\0\0"s + widened(clean, "", "\0\0\0"s)})
    EXPECT_EQ(plan_of(saved).scenario_text, plan_of(clean).scenario_text);
}

TEST(saved_files, mean_the_same_in_any_spelling) {
  const std::string typed = "Games = 1e6\n[GAME]\nKind = ' Pig '\n"
                            "[[Player]]\nstrategy = 'Hold_At'\nNAME = 'Ada'\n"
                            "[[Player]]\nname = 'Grace'\nstrategy = 'keep pace'\n";
  EXPECT_EQ(plan_of(typed).scenario_text, plan_of(clean).scenario_text);
}

TEST(saved_files, keep_letters_beyond_ascii) {
  const std::string wide = "\xFF\xFE" + widened(race_game + "[[player]]\nname = 'Zo\xEB'", "", "\0"s);
  EXPECT_THAT(names_in(plan_of(wide).match_at(0)), ElementsAre("Zoë"));
}

TEST(saved_files, count_columns_in_characters) {
  EXPECT_THAT(errors_in("\xEF\xBB\xBFplayer = [{name = 'Zoë', pace = 0}]\r\n" + race_game),
              StartsWith("s.toml:1:33: pace cannot be 0"));
}

TEST(slips, are_named) {
  const std::pair<const char*, const char*> slips[] = {
      {"title = “Pig”", "curly quotes"},
      {"title = \"Pig”", "curly quotes"},
      {"title = ‘Pig’", "curly quotes"},
      {"games = 1,000,000", "cannot hold commas"},
      {"games = 1,000 # many", "cannot hold commas"},
      {"games = 1 000 000", "cannot be grouped"},
      {"games = 1.000.000", "cannot be grouped"},
      {"games = 010", "leading zeros"},
      {"games = .5", "write 0.5"},
      {"seed = 9223372036854775808", "too large"},
      {"größe = 6", "only A to Z"},
      {"größe = 0.5", "only A to Z"},
      {"größe = true", "only A to Z"},
      {"games. = 6", "remove the dot"},
      {"= 6", "no key"},
      {"games = 5,", "end with a comma"},
      {"games =", "no value"},
      {"games: 5", "write key = value"},
      {"games\u00A0= 5", "non-breaking"},
      {"```toml", "this is Markdown"},
      {"// a comment", "start it with #"},
      {"seating = rotate", "write \"rotate\""},
      {"final_round = True", "in lower case"},
      {"final round = true", "key with a space"},
      {"player.*.threshold = [1]", "* in a key needs quotes"},
      {R"(each = "bots\*.py")", "write / in a path"},
      {"title = 2026-12-25", "put it in quotes"},
      {"title = \"Pig", "left open"}};
  for (const auto& [line, remedy] : slips)
    EXPECT_THAT(errors_in("# first\n"s + line + "\n" + duel),
                testing::AllOf(StartsWith("s.toml:2:"), HasSubstr(remedy), testing::Not(HasSubstr("\n"))));
}

TEST(slips, in_brackets_are_named) {
  expect_one_error(race_game + "[player]\n", "s.toml:3:1: [player] has single brackets; write [[player]]");
  EXPECT_THAT(errors_in(race_game + "[player]\n[player]\n"), HasSubstr("write [[player]]"));
  EXPECT_THAT(errors_in(pig_game + ada + "[player]\n"), HasSubstr("write [[player]]"));
  EXPECT_THAT(errors_in(pig_game + ada + "name = 'Grace'\n"), HasSubstr("this key is given twice"));
  EXPECT_THAT(errors_in(pig_game + pig_game), HasSubstr("this table is given twice"));
  expect_one_error("[[game]]\nkind = 'pig'\n" + ada, "s.toml:1:1: game cannot be a list; use one table");
}

TEST(slips, are_all_reported_at_once) {
  EXPECT_THAT(split(errors_in("games = 1,000\nseating = rotate\n[game]\nkind = “pig”\n"), '\n'),
              ElementsAre(StartsWith("s.toml:1:"), StartsWith("s.toml:2:"), StartsWith("s.toml:4:")));
}

TEST(other_files, are_refused_for_what_they_are) {
  expect_one_error("", "s.toml: the scenario is empty");
  expect_one_error("\xEF\xBB\xBF# only a comment\n", "s.toml: the scenario is empty");
  expect_one_error("\177ELF\2\1\1\0\0\0"s, "s.toml: this is a binary file");
  expect_one_error("\x89PNG\r\n\x1A\n\0\0\0\r"s, "s.toml: this is a binary file");
  expect_one_error("# Latin-1\ntitle = 'Zo\xEB'\n", "s.toml:2:12: this is not UTF-8");

  const scratch_folder folder;
  EXPECT_THAT(refusal([&] { load_file(folder.path); }), HasSubstr("this is a directory"));
  EXPECT_THAT(refusal([&] { load_file(folder.path / "absent.toml"); }),
              HasSubstr("absent.toml: cannot read"));
  EXPECT_THAT(refusal([] { load_file("/dev/zero"); }), HasSubstr("larger than the limit of 8 MiB"));
}

TEST(control_characters, never_reach_the_terminal) {
  for (const std::string& text :
       {race_game + R"([[player]]
           name = "\u001b[2J")",
        race_game + "[[player]]\nname = '\u202Eada'", race_game + "[[player]]\nstrategy = \"\\u009b\"",
        race_game + "[[player]]\n\"\\u0007\" = 1", "title = \"\\r\"\n" + duel, "\x1B[2J = 1"s}) {
    const std::string errors = errors_in(text);
    EXPECT_THAT(errors, StartsWith("s.toml:"));
    EXPECT_EQ(printable(errors), errors);
  }
  EXPECT_THAT(refusal([] { load_text("", "\x1B.toml", "/"); }), StartsWith("\\x1b.toml: "));
}

} // namespace
} // namespace dicegame::config
