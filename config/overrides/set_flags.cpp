#include "config/overrides/set_flags.hpp"

#include "base/text.hpp"
#include "config/overrides/paths.hpp"
#include "config/toml/key_reader.hpp"
#include "config/toml/parser.hpp"

#include <algorithm>

namespace dicegame::config {
namespace {

constexpr std::string_view player_prefix = "player.";
constexpr std::string_view sweep_prefix = "sweep.";

bool is_under(std::string_view prefix, const member& flag) {
  return same_key(std::string_view{flag.key}.substr(0, prefix.size()), prefix);
}

std::vector<std::string> options_of(const value* strategy, const catalogue& strategies) {
  const auto* name = strategy != nullptr ? strategy->as<std::string>() : nullptr;
  std::vector<std::string> keys;
  for (const catalogue::entry& each : strategies.entries())
    if (name != nullptr && same_key(each->name, *name))
      for (const detail::option& option : each->options) keys.push_back(option.name);
  return keys;
}

} // namespace

set_flags::set_flags(const std::vector<setting>& flags) {
  for (const setting& each : flags) {
    const place where = place_named(each.flag == "--set" ? "--set " + each.path : each.flag);
    require_utf8(each.path, where);
    flags_.push_back({std::string{trimmed(each.path)}, parse_flag_value(each.text, where), where});
  }
}

void set_flags::apply_to_all_but_players(value& tree, context& given, error_list& errors) const {
  for (const member& flag : flags_)
    if (!is_under(player_prefix, flag) && !is_under(sweep_prefix, flag)) apply(flag, tree, given, errors);
}

void set_flags::apply_to_players(value& tree, context& given, error_list& errors) const {
  for (const member& flag : flags_)
    if (is_under(player_prefix, flag)) apply(flag, tree, given, errors);
}

value::table set_flags::swept() const {
  value::table paths;
  for (const member& flag : flags_)
    if (is_under(sweep_prefix, flag))
      paths.push_back({flag.key.substr(sweep_prefix.size()), flag.content, flag.where});
  return paths;
}

bool set_flags::gave(const value& item) const {
  return std::ranges::any_of(flags_,
                             [&](const member& flag) { return flag.where.source == item.where.source; });
}

bool set_flags::gave_part_of(const value& item) const {
  if (gave(item)) return true;
  if (const auto* items = item.as<value::list>())
    return std::ranges::any_of(*items, [&](const value& each) { return gave_part_of(each); });
  const auto* members = item.as<value::table>();
  return members != nullptr &&
         std::ranges::any_of(*members, [&](const member& each) { return gave_part_of(each.content); });
}

void set_flags::apply(const member& flag, value& tree, context& given, error_list& errors) const {
  single_out(tree, flag.key, given);
  const auto at = find_target(tree, flag, given, errors);
  if (!at) return;
  if (at->is_of_players() && same_key(at->keys.front(), "strategy")) {
    // The options that the file gave the old strategy go with it, for no flag could remove them.
    const std::vector<std::string> kept = options_of(&flag.content, given.strategies);
    for (value* entry : tables_at(tree, *at))
      for (const std::string& key : options_of(entry->find("strategy"), given.strategies))
        if (const value* option = entry->find(key);
            option && !gave(*option) && std::ranges::count(kept, key) == 0)
          entry->erase(key);
  }
  assign(tree, *at, flag.content, flag.where);
}

} // namespace dicegame::config
