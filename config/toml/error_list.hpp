#pragma once

#include "base/value.hpp"

#include <set>
#include <string>
#include <tuple>

namespace dicegame::config {

/// Gathers errors, so that users see all of them at once.
class error_list {
public:
  /// `message` is "cause; remedy", and already printable.
  void add(const place& where, std::string message);

  /// Leaves out those at a place that has an error already: a sweep may repeat a mistake a million times.
  void add_new_places(const error_list& more);

  std::size_t size() const { return found_.size(); }

  /// Throws bad_input with a line for each error, those of flags first and then in file order.
  void throw_if_any() const;

private:
  struct problem {
    std::uint32_t line;
    std::uint32_t column;
    std::string source;
    std::string message;

    bool operator<(const problem& other) const {
      return std::tie(line, column, source, message) <
             std::tie(other.line, other.column, other.source, other.message);
    }
  };

  std::set<problem> found_;
};

/// A place without lines: a flag or an argument.
place place_named(std::string name);

/// Throws bad_input for an error after which nothing more can be checked.
[[noreturn]] void give_up(const place& where, const std::string& message);

} // namespace dicegame::config
