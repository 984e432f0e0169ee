#include "config/other_files.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace dicegame::config {
namespace {

struct file_kind {
  std::string_view name;
  std::string_view opening; // its first characters, without any space
  std::vector<std::string_view> extensions;
  std::string_view remedy; // {file} is its path
};

constexpr std::string_view opening_of_record = R"({"format":"dicegame-record/)";
constexpr std::string_view remedy_for_function =
    "to try its function `strategy`, use `dicegame play KIND {file} random`, or name it as the `file` of a "
    "[[player]] and use `dicegame check SCENARIO --players`";
constexpr std::string_view remedy_for_python =
    "to try its function `strategy`, use `dicegame play KIND {file} random`. `dicegame check {file}` tells "
    "the KIND of a game in it, which `play`, `odds` and `host` take with `--plugin {file}`";
constexpr std::string_view remedy_for_plugin =
    "`dicegame check {file}` tries a plug-in, and `dicegame play KIND --plugin {file}` plays with it";

const std::vector<file_kind>& file_kinds() {
  static const std::vector<file_kind> kinds{
      {"the record of a game",
       opening_of_record,
       {},
       "`dicegame replay {file}` narrates it, `dicegame report {file} -o game.html` draws it, and `dicegame "
       "review` and --from take its file"},
      {"a result",
       R"({"format":"dicegame-result/)",
       {},
       "`dicegame report {file} --format text` prints it, and `dicegame report {file} -o result.html` draws "
       "it"},
      {"a checkpoint",
       R"({"format":"dicegame-checkpoint/)",
       {},
       "`dicegame run SCENARIO --checkpoint {file}` resumes it"},
      {"a review",
       R"({"format":"dicegame-review/)",
       {},
       "`dicegame review SCENARIO --report FOLDER` makes one again, as pages"},
      {"a web page",
       "<!DOCTYPEhtml",
       {".html", ".htm"},
       "open it in a browser, where a report shows the scenario that it came from"},
      {"Python source", "#!/usr/bin/envpython", {".py"}, remedy_for_python},
      {"JavaScript source", "#!/usr/bin/envnode", {".js", ".cjs", ".mjs"}, remedy_for_function},
      {"C++ source", "", {".cpp", ".cc", ".cxx"}, remedy_for_plugin},
      {"a compiled plug-in", "", {".so"}, remedy_for_plugin},
      {"a program's source",
       "",
       {".c", ".go", ".java", ".rb", ".rs", ".sh"},
       "name it in the `command` or the `build` of a [[player]], and use `dicegame check SCENARIO "
       "--players`"},
      {"a CSV table", "", {".csv"}, "open it in a spreadsheet, or name the scenario that it came from"}};
  return kinds;
}

/// Enough to tell the kinds apart, however a tool has laid the file out.
std::string opening_of(std::string_view bytes) {
  constexpr std::size_t enough = 200;
  constexpr std::string_view spaces_and_byte_order_mark = " \t\r\n\xEF\xBB\xBF";
  std::string opening{bytes.substr(0, enough)};
  std::erase_if(opening, [&](char c) { return spaces_and_byte_order_mark.find(c) != std::string::npos; });
  return opening;
}

} // namespace

std::optional<std::string> explain_other_file(const std::filesystem::path& file, std::string_view bytes) {
  const std::string opening = opening_of(bytes);
  const std::string extension = file.extension().string();
  const auto kind = std::ranges::find_if(file_kinds(), [&](const file_kind& each) {
    return (!each.opening.empty() && opening.starts_with(each.opening)) ||
           std::ranges::count(each.extensions, extension) > 0;
  });
  if (kind == file_kinds().end()) return std::nullopt;
  const std::string remedy =
      fmt::format(fmt::runtime(kind->remedy), fmt::arg("file", shell_word(file.string())));
  return fmt::format("this is {}, not a scenario; {}", kind->name, printable(remedy));
}

bool is_record(std::string_view bytes) {
  return opening_of(bytes).starts_with(opening_of_record);
}

std::optional<std::string> explain_scenario(const std::filesystem::path& file, std::string_view bytes) {
  if (file.extension() != ".toml" || opening_of(bytes).starts_with('{')) return std::nullopt;
  return fmt::format(
      "this is a scenario, which has yet to be played; use `dicegame run {}`, with --record or --report",
      printable(shell_word(file.string())));
}

} // namespace dicegame::config
