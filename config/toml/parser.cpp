#include "config/toml/parser.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "config/toml/error_list.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace dicegame::config {
namespace {

struct converter {
  place origin;
  bool has_lines;
  error_list& errors;

  place place_of(const toml::source_region& region) const {
    return has_lines ? place{origin.source, region.begin.line, region.begin.column} : origin;
  }

  value convert(const toml::node& node, int depth) const {
    if (depth > limits::nesting_depth) errors.add(place_of(node.source()), too_deep());
    value item = depth > limits::nesting_depth ? value{} : content_of(node, depth);
    item.where = place_of(node.source());
    return item;
  }

  value content_of(const toml::node& node, int depth) const {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* real = node.as_floating_point()) return real->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* array = node.as_array()) {
      value::list items;
      items.reserve(array->size());
      for (const toml::node& each : *array) items.push_back(convert(each, depth + 1));
      return items;
    }
    value::table members;
    if (const auto* table = node.as_table()) {
      for (const auto& [key, each] : *table)
        members.push_back({std::string{key.str()}, convert(each, depth + 1), place_of(key.source())});
      std::ranges::stable_sort(members, {}, [](const member& each) {
        return std::pair{each.where.line, each.where.column};
      });
    } else {
      errors.add(place_of(node.source()), "no key takes a date or a time; put it in quotes");
    }
    return members;
  }
};

std::span<char> line_of(std::string& text, std::uint32_t number) {
  auto start = text.begin();
  for (; number > 1 && start != text.end(); ++start) number -= *start == '\n' ? 1 : 0;
  return {start, std::find(start, text.end(), '\n')};
}

bool is_toml(const std::string& text) {
  try {
    return !toml::parse(text).empty();
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::string explained(const toml::parse_error& error, std::string_view line) {
  const std::string_view cause = error.description();
  const bool repeats = cause.find("redefine") != std::string_view::npos;
  if (repeats && !trimmed(line).starts_with('['))
    return "this key is given twice; remove one, or start a new entry between them";
  if (const auto slip = common_slip(line, is_toml)) return *slip;
  if (repeats) return "this table is given twice; join the two, or write each with [[double brackets]]";
  return fmt::format("this is not TOML ({}); correct it, or a quote or bracket left open before it",
                     printable(cause));
}

// The parser stops at its first error, so we blank that line and ask again.
std::optional<toml::table> parse_or_explain(std::string& text, const place& file, error_list& errors) {
  for (std::size_t parsed = 0; parsed <= limits::scenario_bytes; parsed += text.size()) {
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      const toml::source_position at = error.source().begin;
      const std::span<char> line = line_of(text, at.line);
      const std::string_view written{line.data(), line.size()};
      errors.add({file.source, at.line, at.column}, explained(error, written));
      if (!stands_alone(written) || errors.size() == limits::errors_shown) break;
      std::ranges::fill(line, ' ');
    }
  }
  return std::nullopt;
}

std::optional<value> as_toml(std::string_view text, const place& flag) {
  if (too_deep_at(text)) return std::nullopt;
  try {
    const toml::table parsed = toml::parse(fmt::format("given = {}", text));
    error_list errors;
    value given = converter{flag, false, errors}.convert(*parsed.get("given"), 1);
    if (parsed.size() == 1 && errors.size() == 0) return given;
    return std::nullopt;
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

// TOML refuses 007 and .5.
std::optional<value> as_number(std::string_view text) {
  if (const auto count = parse_count(text))
    return std::in_range<std::int64_t>(*count) ? std::optional<value>{static_cast<std::int64_t>(*count)}
                                               : std::nullopt;
  double real = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), real);
  if (text.starts_with('.') && read.ec == std::errc{} && read.ptr == text.data() + text.size()) return real;
  return std::nullopt;
}

} // namespace

value parse_document(std::string text, const place& file) {
  if (const auto offset = too_deep_at(text)) give_up(place_in(text, *offset, file), too_deep());
  error_list errors;
  const std::optional<toml::table> parsed = parse_or_explain(text, file, errors);
  value tree = parsed ? converter{file, true, errors}.convert(*parsed, 0) : value{};
  errors.throw_if_any();
  tree.where = {file.source, 1, 1};
  return tree;
}

value parse_flag_value(std::string_view text, const place& flag) {
  require_utf8(text, flag);
  std::optional<value> given = as_toml(text, flag);
  if (!given) given = as_number(text);
  if (!given) given = value{std::string{text}};
  given->where = flag;
  return *given;
}

} // namespace dicegame::config
