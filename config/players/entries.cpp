#include "config/players/entries.hpp"

#include "base/text.hpp"
#include "config/players/program_keys.hpp"
#include "config/players/sandbox_keys.hpp"
#include "config/players/strategy_keys.hpp"
#include "games/match_key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <numeric>
#include <set>

namespace dicegame::config {
namespace {

namespace fs = std::filesystem;

/// What is left of each path without the parts that they all begin or end with.
std::vector<std::string> differences_of(const std::vector<fs::path>& paths) {
  std::vector<std::deque<fs::path>> parts;
  parts.reserve(paths.size());
  for (const fs::path& each : paths) parts.emplace_back(each.begin(), each.end());
  const auto all_share = [&](auto end_of) {
    return std::ranges::all_of(
        parts, [&](const auto& each) { return each.size() > 1 && end_of(each) == end_of(parts[0]); });
  };
  while (all_share([](const auto& each) { return each.front(); }))
    for (auto& each : parts) each.pop_front();
  while (all_share([](const auto& each) { return each.back(); }))
    for (auto& each : parts) each.pop_back();
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const auto& each : parts)
    names.push_back(std::accumulate(each.begin(), each.end(), fs::path{}, std::divides{}));
  return names;
}

/// By their stems. Where those repeat, by the folders that tell them apart, or else by their extensions too.
std::vector<std::string> names_for(const std::vector<std::string>& files) {
  std::map<std::string, std::vector<std::size_t>> by_stem;
  for (std::size_t i = 0; i < files.size(); ++i) by_stem[fs::path{files[i]}.stem()].push_back(i);
  std::vector<std::string> names(files.size());
  for (const auto& [stem, alike] : by_stem) {
    std::vector<fs::path> whole;
    std::vector<fs::path> folders;
    for (const std::size_t i : alike) folders.push_back(whole.emplace_back(files[i]).parent_path());
    const bool folders_differ = std::set(folders.begin(), folders.end()).size() == folders.size();
    const std::vector<std::string> told = differences_of(folders_differ ? folders : whole);
    for (std::size_t i = 0; i < alike.size(); ++i)
      names[alike[i]] = printable(alike.size() == 1 ? stem : told[i]);
  }
  return names;
}

std::shared_ptr<player_settings> playing_from(const std::string& file, player_settings plays,
                                              key_reader& keys) {
  if (plays.command) plays.command = with_file(*plays.command, file);
  if (plays.command && !plays.command->function.empty() && !language_of(file))
    keys.fail(
        "function",
        fmt::format("{} is neither Python nor JavaScript; name only .py and .js files, or use a command",
                    in_quotes(file)));
  return std::make_shared<player_settings>(std::move(plays));
}

std::vector<group> one_for_each_file(key_reader& keys, const std::string& pattern, player_settings plays,
                                     const context& given) {
  const fs::path class_folder = given.files->start_of(pattern);
  if (plays.command && plays.command->sandbox) set_class_folder(keys, *plays.command->sandbox, class_folder);
  const std::vector<std::string>& files = given.files->matching(pattern);
  if (files.empty())
    keys.fail("each",
              fmt::format("no file matches {}; correct the pattern, which starts from {}{}",
                          in_quotes(pattern), in_quotes(given.folder.string()), tilde_remark(pattern)));
  std::vector<group> groups;
  groups.reserve(files.size());
  std::vector<std::string> names = names_for(files);
  // A class may have one student who uses some language. Names seed a tournament, so older entries keep
  // theirs.
  if (files.size() == 1 && has_wildcard(fs::path{pattern}.parent_path()) && keys.has("sandbox"))
    names = {printable(
        (given.folder / files[0]).lexically_normal().lexically_relative(class_folder).begin()->string())};
  for (std::string& name : names)
    groups.push_back({.name = std::move(name),
                      .plays = playing_from(files[groups.size()], plays, keys),
                      .entry = &keys.written()});
  return groups;
}

void check_file_keys(key_reader& keys, const player_settings& plays, bool has_pattern, const context& given) {
  const auto is_wrong = [&](const char* key) { return keys.is_wrong(key); };
  if (std::ranges::any_of(std::array{"command", "function", "each", "file"}, is_wrong)) return;
  const std::string file = plays.command ? plays.command->file : "";
  const bool is_needed = plays.command && needs_file(*plays.command);
  if (std::error_code absent; !file.empty() && !fs::is_regular_file(given.folder / file, absent))
    keys.fail("file", fmt::format("there is no file {}; correct the path, which starts from {}{}",
                                  in_quotes(file), in_quotes(given.folder.string()), tilde_remark(file)));
  if (has_pattern && !file.empty())
    keys.refuse("file", "cannot go with each, which finds the files; remove one of the two");
  if (const char* key = has_pattern ? "each" : "file"; !is_needed && (has_pattern || !file.empty()))
    keys.fail(
        key,
        fmt::format(
            R"({} needs a command with {{file}} in it, or a function; write command = ["python3", "{{file}}"])",
            key));
  if (is_needed && !has_pattern && file.empty())
    keys.fail(
        keys.has("function") ? "function" : "command",
        fmt::format(R"({}; add each = "bots/*.py", or file = "bot.py")",
                    keys.has("function")
                        ? "a function needs its file"
                        : "{file} stands for the files that each matches, and {folder} for their folders"));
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
  auto name = pattern ? std::nullopt : keys.name("name");
  const auto count = pattern ? std::nullopt : keys.whole("count", 1, limits::entrants);
  auto plays = std::make_shared<player_settings>(rules ? read_player_settings(keys, *rules, given)
                                                       : player_settings{});

  if (rules) check_file_keys(keys, *plays, pattern.has_value(), given);
  if (pattern) return one_for_each_file(keys, *pattern, *plays, given);
  if (const std::string file = plays->command ? plays->command->file : ""; !file.empty()) {
    if (given.split_patterns.contains(file) && plays->command->sandbox)
      set_class_folder(keys, *plays->command->sandbox, given.files->start_of(given.split_patterns.at(file)));
    plays = playing_from(file, *plays, keys);
    name = name.value_or(names_for({file}).front());
  }

  const int unnamed_from = (rules ? facts_of(*rules).first_player_number : 1) + static_cast<int>(seated);
  return {{.name = name.value_or("Player"),
           .first_number = !name   ? std::optional{unnamed_from}
                           : count ? std::optional{1}
                                   : std::nullopt,
           .count = static_cast<int>(count.value_or(1)),
           .plays = std::move(plays),
           .entry = &entry}};
}

void find_own_sources(std::vector<group>& groups, const context& given) {
  const auto folder_of = [&](const group& each) {
    return (given.folder / each.plays->command->file).lexically_normal().parent_path();
  };
  const auto has_file = [](const group& each) {
    return each.plays->command && !each.plays->command->file.empty();
  };
  std::map<fs::path, int> users; // of each folder, or of one inside it
  // It stops at a folder that was shared already, since all those above that are shared too.
  const auto add_user = [&](fs::path folder) {
    for (; ++users[folder] < 3 && folder.has_relative_path(); folder = folder.parent_path()) {
    }
  };
  add_user((given.folder / "").lexically_normal().parent_path());
  for (const group& each : groups)
    if (has_file(each)) add_user(folder_of(each));
  for (group& each : groups)
    if (has_file(each) && users[folder_of(each)] == 1) {
      each.plays->command->own_folder = folder_of(each);
      each.plays->command->sources = given.files->sources_in(folder_of(each));
    }

  for (const group& each : groups)
    for (const fs::path& code : has_file(each) ? std::vector<fs::path>{} : files_of(*each.plays))
      add_user(fs::absolute(code).lexically_normal().parent_path());
  for (group& each : groups)
    if (has_file(each) && each.plays->command->sandbox)
      each.plays->command->sandbox->has_own_folder = users[folder_of(each)] == 1;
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
