#include "config/options.hpp"

#include "base/overloaded.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dicegame::config {
namespace {

int within_int(double bound) {
  using ints = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(bound, ints::lowest(), ints::max()));
}

detail::option_value read_option(fields& entry, const detail::option& wanted) {
  using chosen = detail::option_value;
  const std::string& key = wanted.name;
  const int lowest = within_int(std::ceil(wanted.lowest));
  const int highest = within_int(std::floor(wanted.highest));
  return std::visit(
      overloaded{[&](bool preset) -> chosen { return entry.flag(key).value_or(preset); },
                 [&](int preset) -> chosen {
                   return static_cast<int>(entry.whole(key, lowest, highest).value_or(preset));
                 },
                 [&](double preset) -> chosen {
                   return entry.real(key, wanted.lowest, wanted.highest).value_or(preset);
                 },
                 [&](const std::string& preset) -> chosen { return entry.text(key).value_or(preset); },
                 [&](const std::vector<int>& preset) -> chosen {
                   return entry.wholes(key, lowest, highest).value_or(preset);
                 }},
      wanted.preset);
}

void name_first_option(fields& entry, const detail::strategy& code) {
  member* unnamed = find_member(entry.written(), first_option_key);
  if (unnamed == nullptr || unnamed->where.line > 0) return;
  if (code.options.empty()) {
    entry.take(first_option_key);
    entry.fail(first_option_key,
               fmt::format("strategy {} has no options; remove the value, or write name=NAME",
                           in_quotes(code.name)));
  } else {
    unnamed->key = code.options.front().name;
  }
}

// Programs get their options as JSON, which has no infinity.
void make_portable(value& item, problems& errors) {
  if (item.as<double>() != nullptr && !any_number(item))
    errors.add(item.where, fmt::format("an option cannot be {}; use a finite number", shown(item)));
  if (auto* items = item.as<value::list>())
    for (value& each : *items) make_portable(each, errors);
  if (auto* members = item.as<value::table>()) {
    std::ranges::sort(*members, {}, &member::key);
    for (member& each : *members) make_portable(each.content, errors);
  }
}

} // namespace

bool read_options(fields& entry, contender& plays) {
  name_first_option(entry, *plays.code);
  bool are_sound = true;
  for (const detail::option& each : plays.code->options) {
    detail::option_value chosen = read_option(entry, each);
    plays.options.set(each.name, to_value(chosen));
    plays.code_options.emplace(each.name, std::move(chosen));
    are_sound = are_sound && !entry.is_wrong(each.name);
  }
  return are_sound;
}

value free_options(const value& written, problems& errors) {
  if (written.as<value::table>() == nullptr) {
    errors.add(written.where,
               fmt::format("options cannot be {}; use a table, such as {{ depth = 3 }}", shown(written)));
    return {};
  }
  value options = written;
  make_portable(options, errors);
  return options;
}

value to_value(const detail::option_value& option) {
  return std::visit([](const auto& content) { return value{content}; }, option);
}

} // namespace dicegame::config
