#include "config/values.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dicegame::config {

bool same_key(std::string_view one, std::string_view other) {
  const auto folded = [](char c) {
    return c == '-' || c == ' ' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  };
  return one.size() == other.size() && std::ranges::equal(one, other, {}, folded, folded);
}

member* find_member(value& table, std::string_view key) {
  if (auto* members = table.as<value::table>())
    for (member& each : *members)
      if (same_key(each.key, key)) return &each;
  return nullptr;
}

const place& place_of(const value& table, std::string_view key) {
  const value* given = table.find(key);
  return given != nullptr ? given->where : table.where;
}

std::string shown(const value& item) {
  if (const auto* text = item.as<std::string>()) return in_quotes(*text);
  if (const auto* items = item.as<value::list>()) return items->empty() ? "an empty list" : "a list";
  return item.as<value::table>() != nullptr ? "a table" : to_toml(item);
}

std::optional<std::int64_t> whole_number(const value& item) {
  if (const auto* whole = item.as<std::int64_t>()) return *whole;
  constexpr double exact_below = 0x1p53;
  const auto* real = item.as<double>();
  if (real == nullptr || *real != std::floor(*real) || std::abs(*real) >= exact_below) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

std::optional<double> any_number(const value& item) {
  if (const auto* whole = item.as<std::int64_t>()) return static_cast<double>(*whole);
  const auto* real = item.as<double>();
  return real != nullptr && std::isfinite(*real) ? std::optional{*real} : std::nullopt;
}

std::string duration_text(std::chrono::microseconds time) {
  return fmt::format("{}s", std::chrono::duration<double>{time}.count());
}

} // namespace dicegame::config
