// The options of a strategy or a game, which scenarios set and `dicegame list` shows.
#pragma once

#include <algorithm>
#include <cstdio>
#include <limits>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace dicegame {
namespace detail {

using option_value = std::variant<bool, int, double, std::string, std::vector<int>,
                                  std::vector<std::pair<int, int>>, std::vector<double>>;
using option_values = std::map<std::string, option_value>;

struct option {
  std::string name;
  option_value preset;
  std::string help;
  double lowest;
  double highest;
  std::vector<std::string> choices = {};
};

} // namespace detail

/// A player or a game adds each of its options in a member `void options(dicegame::option_list&)`.
class option_list {
public:
  /// `field` is a bool, int, double, std::string, or a std::vector of int, double or std::pair<int, int>.
  /// What it holds now is the default.
  template <class T>
  void add(const std::string& name, T& field, const std::string& help,
           double lowest = std::numeric_limits<int>::lowest(),
           double highest = std::numeric_limits<int>::max()) {
    added_.push_back({name, field, help, lowest, highest});
    if (const auto given = given_.find(name); given != given_.end()) field = std::get<T>(given->second);
  }

  /// `field` is an enum, and `choices` name its values from 0 up.
  template <class Enum>
  void add_choice(const std::string& name, Enum& field, const std::string& help,
                  const std::vector<std::string>& choices) {
    std::string chosen = choices.at(static_cast<std::size_t>(field));
    add(name, chosen, help);
    added_.back().choices = choices;
    field = static_cast<Enum>(std::find(choices.begin(), choices.end(), chosen) - choices.begin());
  }

  /// Declares a file that `options` reads, by the path that it opens. The file's contents then count as part
  /// of the code, so that nothing that was solved or saved with other contents is used again. Throws if it
  /// cannot be read.
  void reads(std::string file) {
    if (files_read_ == nullptr) return;
    std::FILE* const opened = std::fopen(file.c_str(), "r");
    if (opened == nullptr)
      throw std::runtime_error{"cannot read its file \"" + file +
                               "\", whose path starts from the current folder"};
    std::fclose(opened);
    files_read_->push_back(std::move(file));
  }

  /// Gives `player` these values, and returns all the options that it has. Without `files_read` it is
  /// only being asked for its options, and its files need not be there.
  template <class Player>
  static std::vector<detail::option> apply(const detail::option_values& given, Player& player,
                                           std::vector<std::string>* files_read = nullptr) {
    option_list list{given, files_read};
    if constexpr (requires { player.options(list); }) player.options(list);
    return std::move(list.added_);
  }

private:
  option_list(const detail::option_values& given, std::vector<std::string>* files_read)
      : given_(given), files_read_(files_read) {}

  const detail::option_values& given_;
  std::vector<std::string>* files_read_;
  std::vector<detail::option> added_;
};

} // namespace dicegame
