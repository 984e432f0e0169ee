#include "config/overrides/paths.hpp"

#include "base/text.hpp"
#include "config/players/strategy_keys.hpp"
#include "config/rules_and_players.hpp"
#include "config/toml/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace dicegame::config {
namespace {

constexpr std::string_view everyone = "*";

bool is_number(const std::string& key) {
  return !key.empty() && key.find_first_not_of("0123456789") == std::string::npos;
}

// Names and labels may hold dots, so they are whatever lies between the keys at the two ends.
target parse_keys(std::vector<std::string> parts) {
  const int list_keys = parts.size() > 2 && same_key(parts[0], "player") ? 1
                        : parts.size() > 3 && same_key(parts[0], "game") ? 2
                                                                         : 0;
  if (list_keys == 0) return {.keys = std::move(parts)};
  const auto name_start = parts.begin() + list_keys;
  const auto name_end = std::find_if(name_start + 1, parts.end() - 1,
                                     [](const std::string& key) { return same_key(key, "options"); });
  std::string name = fmt::to_string(fmt::join(name_start, name_end, "."));
  if (name.size() > 2 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
  return {.list = {parts.begin(), name_start}, .name = std::move(name), .keys = {name_end, parts.end()}};
}

// Numbers at its end pick an item from a list.
target parse_path(const std::string& path) {
  const std::vector<std::string> parts = split(trimmed(path), '.');
  auto numbers = parts.end();
  while (numbers - parts.begin() > 2 && is_number(numbers[-1])) --numbers;
  target at = parse_keys({parts.begin(), numbers});
  at.keys.insert(at.keys.end(), numbers, parts.end());
  return at;
}

/// A table's member, or a list's item, counted from 1. Tables in a list go by their names.
value* inside(value& outer, const std::string& key) {
  if (auto* items = outer.as<value::list>()) {
    const std::size_t index = is_number(key) ? std::strtoull(key.c_str(), nullptr, 10) - 1 : items->size();
    return index < items->size() && (*items)[index].as<value::table>() == nullptr ? &(*items)[index]
                                                                                  : nullptr;
  }
  member* const found = find_member(outer, key);
  return found != nullptr ? &found->content : nullptr;
}

value* follow(value& from, std::span<const std::string> keys) {
  value* here = &from;
  for (const std::string& key : keys)
    if (here != nullptr) here = inside(*here, key);
  return here;
}

value::list* list_at(value& tree, const target& at) {
  value* found = follow(tree, at.list);
  return found != nullptr ? found->as<value::list>() : nullptr;
}

// Whatever is wrong with them is reported when the scenario is checked.
std::vector<group> groups_in(value& tree, const context& given) {
  error_list ignored;
  return read_rules_and_players(tree, given, ignored).groups;
}

// An entry that a path could pick.
struct candidate {
  std::size_t index;
  std::string name;
  bool takes_key = true;
  bool is_whole_entry = true; // and not one of the players of `each`
};

std::vector<candidate> player_candidates(value& tree, const target& at, const context& given) {
  std::vector<candidate> candidates;
  for (const group& each : groups_in(tree, given)) {
    const bool is_named = each.entry->find("name") != nullptr;
    candidates.push_back({static_cast<std::size_t>(each.entry - list_at(tree, at)->data()),
                          is_named || each.count > 1 ? each.name : each.name_of(0),
                          takes_key(*each.plays, at.keys.front()), each.entry->find("each") == nullptr});
  }
  return candidates;
}

std::vector<candidate> labelled_candidates(value& tree, const target& at) {
  std::vector<candidate> candidates;
  if (value::list* entries = list_at(tree, at))
    for (value& entry : *entries) {
      const member* label = find_member(entry, "label");
      const auto* text = label != nullptr ? label->content.as<std::string>() : nullptr;
      candidates.push_back(
          {static_cast<std::size_t>(&entry - entries->data()), text != nullptr ? *text : ""});
    }
  return candidates;
}

// Tries the strictest reading of the name first, and respells it as the entries have it.
void pick(target& at, const std::vector<candidate>& candidates) {
  const auto pick_if = [&](auto fits) {
    if (!at.picked.empty()) return;
    for (const candidate& each : candidates)
      if (fits(each) && (at.picked.empty() || at.picked.back() != each.index))
        at.picked.push_back(each.index);
  };
  const auto pick_named = [&](auto name_of) {
    pick_if([&](const candidate& each) { return each.is_whole_entry && name_of(each) == at.name; });
    const auto alike =
        std::ranges::find_if(candidates, [&](auto& each) { return same_key(name_of(each), at.name); });
    if (at.picked.empty() && alike != candidates.end()) at.name = name_of(*alike);
    pick_if([&](const candidate& each) { return each.is_whole_entry && name_of(each) == at.name; });
  };
  if (at.name == everyone) {
    pick_if([](const candidate& each) { return each.takes_key; });
    pick_if([](const candidate&) { return true; });
    return;
  }
  pick_named([](const candidate& each) { return std::string_view{each.name}; });
  // What single_out has split still answers to its old name.
  if (!same_key(at.keys.front(), "count"))
    pick_named([](const candidate& each) { return without_number(each.name).first; });
}

std::string nothing_named(const target& at, const std::vector<candidate>& candidates) {
  std::vector<std::string> names;
  for (const candidate& each : candidates)
    if (!each.name.empty()) names.push_back(each.name);
  const std::string list = printable(fmt::to_string(fmt::join(at.list, ".")));
  if (candidates.empty()) return fmt::format("the scenario has no [[{}]]; add the entries to the file", list);
  names.emplace_back(everyone);
  return fmt::format("no [[{}]] is called {}; {}", list, in_quotes(at.name), suggestion(at.name, names));
}

bool leads_through_tables(value& from, std::span<const std::string> keys) {
  if (is_number(keys.back())) return follow(from, keys) != nullptr;
  for (std::size_t length = 0; length < keys.size(); ++length) {
    const value* step = follow(from, keys.first(length));
    if (keys[length].empty() || (step != nullptr && step->as<value::table>() == nullptr)) return false;
  }
  return true;
}

std::size_t depth_of(const target& at) {
  return at.keys.size() + (at.list.empty() ? 0 : at.list.size() + 1);
}

std::size_t levels_in(const value& item) {
  std::size_t levels = 0;
  if (const auto* items = item.as<value::list>())
    for (const value& each : *items) levels = std::max(levels, 1 + levels_in(each));
  if (const auto* members = item.as<value::table>())
    for (const member& each : *members) levels = std::max(levels, 1 + levels_in(each.content));
  return levels;
}

bool has_once(const value& entry, const char* key) {
  return std::ranges::count(*entry.as<value::table>(), key, &member::key) == 1;
}

value::list entry_for_each_member(const group& players) {
  value::list members(players.count, *players.entry);
  for (int i = 0; i < players.count; ++i) {
    members[i].erase("count");
    if (value* name = members[i].find("name")) name->data = players.name_of(i);
  }
  return members;
}

value::list entry_for_each_file(const value& entry, const std::vector<group>& groups, context& given) {
  value::list members;
  for (const group& each : groups) {
    if (each.entry != &entry) continue;
    value& own = members.emplace_back(entry);
    value text = *entry.find("each"); // so that an error still points to where that was written
    own.erase("each");
    text.data = each.name;
    own.set("name", text);
    const std::string file = each.plays->command ? each.plays->command->file : "";
    text.data = file;
    own.set("file", text);
    if (const auto* pattern = entry.find("each")->as<std::string>()) given.split_patterns[file] = *pattern;
  }
  return members;
}

} // namespace

bool target::is_of_players() const {
  return list.size() == 1;
}

void single_out(value& tree, const std::string& path, context& given) {
  const target at = parse_path(path);
  if (!at.is_of_players()) return;
  const std::vector<group> groups = groups_in(tree, given);
  for (const group& each : groups) {
    const bool has_count = has_once(*each.entry, "count");
    if ((!has_count && !has_once(*each.entry, "each")) || !each.member_named(at.name)) continue;
    const std::size_t count = has_count ? each.count : std::ranges::count(groups, each.entry, &group::entry);
    if (to_toml(tree).size() + count * to_toml(*each.entry).size() > limits::scenario_bytes)
      give_up(place_of(*each.entry, has_count ? "count" : "each"),
              fmt::format("this entry is too large to set {} apart; give that player an entry of its own",
                          in_quotes(at.name)));
    const value::list members =
        has_count ? entry_for_each_member(each) : entry_for_each_file(*each.entry, groups, given);
    value::list& entries = *list_at(tree, at);
    const auto gap = entries.erase(entries.begin() + (each.entry - entries.data()));
    entries.insert(gap, members.begin(), members.end());
    return;
  }
}

std::optional<target> find_target(value& tree, const member& change, const context& given,
                                  error_list& errors) {
  target at = parse_path(change.key);
  if (depth_of(at) + levels_in(change.content) > limits::nesting_depth) {
    errors.add(change.where, too_deep());
    return std::nullopt;
  }
  if (!at.list.empty()) {
    const auto candidates =
        at.is_of_players() ? player_candidates(tree, at, given) : labelled_candidates(tree, at);
    if (!at.name.empty()) pick(at, candidates);
    if (at.picked.empty()) {
      errors.add(change.where, nothing_named(at, candidates));
      return std::nullopt;
    }
  }
  const auto is_reachable = [&](value* from) { return leads_through_tables(*from, at.keys); };
  if (std::ranges::all_of(tables_at(tree, at), is_reachable)) return at;
  errors.add(change.where,
             in_quotes(change.key) +
                 (is_number(at.keys.back()) && at.keys.size() > 1
                      ? " names no item of a list; give the whole list first, and count from 1"
                      : " is not a path; write one like games, game.goal or player.NAME.threshold"));
  return std::nullopt;
}

std::vector<value*> tables_at(value& tree, const target& at) {
  if (at.list.empty()) return {&tree};
  value::list& entries = *list_at(tree, at);
  std::vector<value*> tables;
  tables.reserve(at.picked.size());
  for (const std::size_t index : at.picked) tables.push_back(&entries[index]);
  return tables;
}

std::vector<value*> values_at(value& tree, const target& at) {
  std::vector<value*> values = tables_at(tree, at);
  for (value*& each : values) each = follow(*each, at.keys);
  return values;
}

void assign(value& tree, const target& at, const value& content, const place& where) {
  for (value* here : tables_at(tree, at)) {
    for (const std::string& key : at.keys) {
      value* next = inside(*here, key);
      if (next == nullptr) {
        next = &here->as<value::table>()->emplace_back(member{key, {}, where}).content;
        next->where = where;
      }
      here = next;
    }
    *here = content;
  }
}

std::string spelled(value& tree, const target& at) {
  std::vector<std::string> parts;
  const auto add_keys = [&](value* here, const std::vector<std::string>& keys) {
    for (const std::string& key : keys) {
      parts.push_back(here->as<value::list>() != nullptr ? key : find_member(*here, key)->key);
      here = inside(*here, key);
    }
  };
  add_keys(&tree, at.list);
  if (!at.list.empty()) parts.push_back(at.name);
  add_keys(tables_at(tree, at).front(), at.keys);
  return fmt::to_string(fmt::join(parts, "."));
}

} // namespace dicegame::config
