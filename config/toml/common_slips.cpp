#include "config/toml/parser.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicegame::config {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != nowhere;
}

// The offset after the string or comment that starts at `at`, or `at` if none does.
std::size_t after_free_text(std::string_view text, std::size_t at) {
  const char opener = text[at];
  if (opener == '#') return std::min(text.find('\n', at), text.size());
  if (opener != '"' && opener != '\'') return at;
  const std::string triple(3, opener);
  const bool is_long = text.substr(at).starts_with(triple);
  for (at += is_long ? triple.size() : 1; at < text.size(); ++at) {
    if (text[at] == '\\' && opener == '"')
      ++at;
    else if (is_long && text.substr(at).starts_with(triple))
      return std::min(text.find_first_not_of(opener, at), text.size());
    else if (!is_long && (text[at] == opener || text[at] == '\n'))
      return at + 1;
  }
  return text.size();
}

// Each string becomes one quote, and the comment goes.
std::string skeleton(std::string_view line) {
  std::string bones;
  for (std::size_t at = 0; at < line.size() && line[at] != '#';) {
    const std::size_t after = after_free_text(line, at);
    bones += after == at ? line[at] : '"';
    at = std::max(after, at + 1);
  }
  return std::string{trimmed(bones)};
}

std::optional<std::string> slip_in_number(std::string_view given) {
  if (given.starts_with('.')) return "a number cannot start with its point; write 0.5 for .5";
  if (given.find_first_not_of("0123456789,. '\"") != nowhere || !is_digit(given[0])) return std::nullopt;
  const std::size_t separator = given.find_first_of(",. '\"");
  if (separator == nowhere && given[0] == '0')
    return "a number cannot start with 0; remove the leading zeros";
  if (separator == nowhere) return "this number is too large; use one below 2^63";
  if (!is_digit(given.back()) && given.back() != '"') return std::nullopt;
  if (has(given, ","))
    return "a number cannot hold commas; write 1_000_000 for a million, 0.5 for a half, or [1, 2] for a list";
  return "a number cannot be grouped like this; write 1_000_000 or 1000000";
}

std::optional<std::string> slip_in_key(std::string_view key) {
  if (key.empty()) return "this value has no key; write one before the =";
  for (const std::string& part : split(key, '.')) {
    const std::string_view word = trimmed(part);
    const auto is_bare = [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '"';
    };
    if (word.empty()) return "this key has a dot with no name beside it; remove the dot";
    if (has(word, "*")) return "a * in a key needs quotes; write player.\"*\".KEY";
    if (has(word, " "))
      return "a key with a space needs quotes; put them around it, or write _ for the space";
    if (!std::ranges::all_of(word, is_bare))
      return "a key without quotes may hold only A to Z, digits, _ and -; correct " + in_quotes(word) +
             ", or put quotes around it";
  }
  return std::nullopt;
}

std::optional<std::string> slip_in_value(std::string_view given) {
  if (given.empty()) return "this key has no value; write one after the =";
  if (given.ends_with(',') && !has(given, "[") && !has(given, "{"))
    return "a line cannot end with a comma; remove it";
  if (auto slip = slip_in_number(given)) return slip;
  const std::string word = keyword(given);
  if (word == "true" || word == "false" || word == "yes" || word == "no")
    return in_quotes(given) + " is not a TOML value; write true or false, in lower case";
  if (given.find_first_of("\"[{=") == nowhere)
    return "text needs quotes; write " + in_quotes(given) + ", or correct the number";
  return std::nullopt;
}

} // namespace

std::optional<std::size_t> too_deep_at(std::string_view text) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at = std::max(after_free_text(text, at), at + 1)) {
    const char c = text[at];
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') brackets = std::max(brackets - 1, 0);
    if (c == '.') ++dots;
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (std::max(brackets, dots) > limits::nesting_depth) return at;
  }
  return std::nullopt;
}

std::string too_deep() {
  return fmt::format("keys and values are nested more than {} deep; flatten them", limits::nesting_depth);
}

std::optional<std::string> common_slip(std::string_view line, bool (*is_toml)(const std::string&)) {
  const std::string bones = skeleton(line);
  const bool ends_curly = has(line, "\"") && has(line, "”");
  for (const std::string_view quote : {"“", "”", "„", "‘", "’", "«", "»"})
    if (has(bones, quote) || ends_curly) return "TOML does not take curly quotes; use straight ones: \"";
  for (const std::string_view blank : {"\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"})
    if (has(bones, blank)) return "this line has a non-breaking or invisible space; type a plain one";
  if (bones.starts_with("```")) return "this is Markdown, not TOML; remove the lines with ```";
  if (has(bones, "//") || bones.starts_with(';')) return "this is not a TOML comment; start it with #";
  for (const std::string_view list : {"player", "game.outcome"})
    if (keyword(bones) == fmt::format("[{}]", list))
      return fmt::format("[{0}] has single brackets; write [[{0}]] above each one", list);
  const std::size_t equals = bones.find('=');
  if (equals == nowhere)
    return has(bones, ":") ? std::optional{"TOML has no colon after a key; write key = value"} : std::nullopt;
  if (is_toml(std::string{line})) return std::nullopt;
  const std::string_view key = trimmed(std::string_view{bones}.substr(0, equals));
  if (auto slip = slip_in_key(key)) return slip;
  if (has(line, "\\")) return "a backslash starts an escape; write / in a path, or use 'single quotes'";
  const std::string_view given = trimmed(std::string_view{bones}.substr(equals + 1));
  return is_toml("key = " + std::string{given}) ? std::nullopt : slip_in_value(given);
}

bool stands_alone(std::string_view line) {
  const std::string bones = skeleton(line);
  const auto count = [&](char c) { return std::ranges::count(bones, c); };
  return has(bones, "=") && !bones.starts_with('{') && count('[') == count(']') && count('{') == count('}') &&
         !has(line, "\"\"\"") && !has(line, "'''");
}

} // namespace dicegame::config
