#include "config/players/entries.hpp"

#include "base/text.hpp"
#include "config/games/each_game.hpp"
#include "config/players/strategy_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace dicegame::config {
namespace {

constexpr std::string_view file_mark = "{file}";

bool mentions_file(const player_settings& plays) {
  const auto has_mark = [](const std::string& word) { return word.find(file_mark) != std::string::npos; };
  return plays.command && std::ranges::any_of(plays.command->command, has_mark);
}

player_settings running(const std::string& file, player_settings plays) {
  std::vector<std::string>& words = plays.command->command;
  plays.command->file = file;
  for (std::string& word : words) {
    // Bare, it would be looked for on the PATH, or taken for a flag.
    const bool needs_dot = (&word == words.data() && file.find('/') == std::string::npos) || file[0] == '-';
    const std::string path = word == file_mark && needs_dot ? "./" + file : file;
    for (auto at = word.find(file_mark); at != std::string::npos; at = word.find(file_mark, at + path.size()))
      word.replace(at, file_mark.size(), path);
  }
  return plays;
}

std::vector<group> one_for_each_file(key_reader& keys, const std::string& pattern,
                                     const player_settings& plays, const context& given) {
  const std::vector<std::string>& files = given.files->matching(pattern);
  if (files.empty())
    keys.fail("each",
              fmt::format("no file matches {}; correct the pattern, which starts from {}{}",
                          in_quotes(pattern), in_quotes(given.folder.string()), tilde_remark(pattern)));
  std::vector<group> groups;
  groups.reserve(files.size());
  for (const std::string& file : files)
    groups.push_back(
        {.name = printable(std::filesystem::path{file}.stem().string()),
         .plays = std::make_shared<player_settings>(plays.command ? running(file, plays) : plays),
         .entry = &keys.written()});
  return groups;
}

std::optional<std::string> read_pattern(key_reader& keys, const context& given) {
  if (given.allowed != trust::full) {
    keys.refuse("each", given.refusal());
    return std::nullopt;
  }
  auto pattern = keys.text("each");
  if (pattern)
    for (const char* key : {"name", "count"})
      keys.refuse(key, "cannot go with each, which makes one player of each file and names it; remove it");
  return pattern;
}

// The names that a group takes: `stem` with each number from `first` to `last`, or with none if they are -1.
struct name_range {
  std::string_view stem;
  int first;
  int last;
  const group* owner;
};

name_range names_of(const group& players) {
  if (players.first_number)
    return {players.name, *players.first_number, *players.first_number + players.count - 1, &players};
  const auto [stem, number] = without_number(players.name);
  return {stem, number.value_or(-1), number.value_or(-1), &players};
}

} // namespace

std::string group::name_of(int member) const {
  return first_number ? fmt::format("{} {}", name, *first_number + member) : name;
}

std::optional<int> group::member_named(std::string_view wanted) const {
  if (!first_number) return same_key(name, wanted) ? std::optional{0} : std::nullopt;
  const std::string spaced = keyword(wanted);
  const std::size_t gap = spaced.rfind('-');
  const auto number = gap == std::string::npos ? std::nullopt : parse_count(spaced.substr(gap + 1));
  if (!number || *number - *first_number >= static_cast<std::uint64_t>(count)) return std::nullopt;
  const int member = static_cast<int>(*number) - *first_number;
  return same_key(name_of(member), wanted) ? std::optional{member} : std::nullopt;
}

std::vector<group> read_entry(value& entry, const std::optional<game_rules>& rules, std::size_t seated,
                              const context& given, error_list& errors) {
  key_reader keys{entry, errors};
  const auto pattern = read_pattern(keys, given);
  const auto name = pattern ? std::nullopt : keys.name("name");
  const auto count = pattern ? std::nullopt : keys.whole("count", 1, limits::entrants);
  auto plays = std::make_shared<player_settings>(rules ? read_player_settings(keys, *rules, given)
                                                       : player_settings{});

  if (rules && !keys.is_wrong("command") && !keys.is_wrong("each") &&
      mentions_file(*plays) != pattern.has_value())
    keys.fail(pattern ? "each" : "command",
              pattern ? R"(each needs a command with {file} in it; write command = ["python3", "{file}"])"
                      : R"({file} stands for the files that each matches; add each = "bots/*.py")");
  if (pattern) return one_for_each_file(keys, *pattern, *plays, given);

  const int unnamed_from = (rules ? facts_of(*rules).first_player_number : 1) + static_cast<int>(seated);
  return {{.name = name.value_or("Player"),
           .first_number = !name   ? std::optional{unnamed_from}
                           : count ? std::optional{1}
                                   : std::nullopt,
           .count = static_cast<int>(count.value_or(1)),
           .plays = std::move(plays),
           .entry = &entry}};
}

void refuse_repeated_names(const std::vector<group>& groups, error_list& errors) {
  std::vector<name_range> ranges;
  ranges.reserve(groups.size());
  for (const group& each : groups) ranges.push_back(names_of(each));
  std::ranges::sort(ranges, {},
                    [](const name_range& names) { return std::tie(names.stem, names.first, names.owner); });

  const name_range* furthest = nullptr;
  for (const name_range& names : ranges) {
    const bool same_stem = furthest != nullptr && furthest->stem == names.stem;
    if (same_stem && names.first <= furthest->last)
      errors.add(place_of(*std::max(names.owner, furthest->owner)->entry, "name"),
                 fmt::format("two players are named {}; rename one", in_quotes(names.owner->name_of(0))));
    if (!same_stem || names.last > furthest->last) furthest = &names;
  }
}

std::vector<player> players_of(const std::vector<group>& groups) {
  std::vector<player> players;
  for (const group& each : groups)
    for (int member = 0; member < each.count; ++member) players.push_back({each.name_of(member), each.plays});
  return players;
}

std::pair<std::string_view, std::optional<int>> without_number(std::string_view name) {
  const std::size_t gap = name.rfind(' ');
  if (gap == std::string_view::npos) return {name, std::nullopt};
  const std::string_view digits = name.substr(gap + 1);
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number < 0 || std::to_string(number) != digits) return {name, std::nullopt};
  return {name.substr(0, gap), number};
}

} // namespace dicegame::config
