// The options of a strategy, which scenarios set and `dicegame list` shows.
#pragma once

#include <limits>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace dicegame {
namespace detail {

using option_value = std::variant<bool, int, double, std::string, std::vector<int>>;
using option_values = std::map<std::string, option_value>;

struct option {
  std::string name;
  option_value preset;
  std::string help;
  double lowest;
  double highest;
};

} // namespace detail

/// A player with options has a member `void options(dicegame::option_list&)` that adds each of them.
class option_list {
public:
  /// `field` is a bool, int, double, std::string or std::vector<int>. What it holds now is the default.
  template <class T>
  void add(const std::string& name, T& field, const std::string& help,
           double lowest = std::numeric_limits<int>::lowest(),
           double highest = std::numeric_limits<int>::max()) {
    added_.push_back({name, field, help, lowest, highest});
    if (const auto given = given_.find(name); given != given_.end()) field = std::get<T>(given->second);
  }

  /// Gives `player` these values, and returns all the options that it has.
  template <class Player>
  static std::vector<detail::option> apply(const detail::option_values& given, Player& player) {
    option_list list{given};
    if constexpr (requires { player.options(list); }) player.options(list);
    return std::move(list.added_);
  }

private:
  explicit option_list(const detail::option_values& given) : given_(given) {}

  const detail::option_values& given_;
  std::vector<detail::option> added_;
};

} // namespace dicegame
