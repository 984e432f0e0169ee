// A tree of settings that remembers where each was written. It keeps the TOML and JSON libraries out of every
// file but the two that convert to and from it.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace dicegame {

struct place {
  std::shared_ptr<const std::string> source; // a file or a flag
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

struct member;

struct value {
  using list = std::vector<value>;
  using table = std::vector<member>;

  value();
  value(bool flag);
  value(int whole);
  value(std::int64_t whole);
  value(double real);
  value(const char* text);
  value(std::string text);
  value(list items);
  value(table members);
  value(const std::vector<int>& numbers);
  value(const std::vector<double>& numbers); // the whole ones have no point
  value(const std::vector<std::pair<int, int>>& pairs);

  template <class T>
  const T* as() const {
    return std::get_if<T>(&data);
  }
  template <class T>
  T* as() {
    return std::get_if<T>(&data);
  }

  /// Null if this is no table, or has no such key.
  const value* find(std::string_view key) const;
  value* find(std::string_view key);

  /// These two need a table.
  value& set(std::string_view key, value content);
  void erase(std::string_view key);

  std::variant<bool, std::int64_t, double, std::string, list, table> data;
  place where;
};

struct member {
  std::string key;
  value content;
  place where = {};
};

// Clang needs `member` complete before any of these is defined.
inline value::value() : data(table{}) {}
inline value::value(bool flag) : data(flag) {}
inline value::value(int whole) : data(std::int64_t{whole}) {}
inline value::value(std::int64_t whole) : data(whole) {}
inline value::value(double real) : data(real) {}
inline value::value(const char* text) : data(std::string{text}) {}
inline value::value(std::string text) : data(std::move(text)) {}
inline value::value(list items) : data(std::move(items)) {}
inline value::value(table members) : data(std::move(members)) {}
inline value::value(const std::vector<int>& numbers) : data(list(numbers.begin(), numbers.end())) {}
inline value::value(const std::vector<double>& numbers) : data(list{}) {
  for (const double each : numbers)
    as<list>()->push_back(std::abs(each) < 0x1p53 && each == std::floor(each)
                              ? value{static_cast<std::int64_t>(each)}
                              : value{each});
}
inline value::value(const std::vector<std::pair<int, int>>& pairs) : data(list{}) {
  for (const auto& [first, second] : pairs) as<list>()->emplace_back(list{first, second});
}

/// As it would stand after `key =` in TOML.
std::string to_toml(const value& item);

/// A table as a whole TOML file. Equal tables give equal text, whatever the order of their keys.
std::string to_toml_document(const value& table);

} // namespace dicegame
