#pragma once

#include "config/overrides/paths.hpp"
#include "config/overrides/set_flags.hpp"
#include "config/toml/error_list.hpp"

#include <optional>

namespace dicegame::config {

/// The values that a sweep gives one path: a list, or { from, to, step }.
class swept_values {
public:
  static std::optional<swept_values> read(value written, error_list& errors);

  /// Tells { from = 1, to = 9 } from the tables that dotted keys make.
  static bool is_range(const value& written);

  /// A range can be longer than any integer holds.
  double size() const { return size_; }
  value at(std::uint64_t index) const;

  void respell(std::uint64_t index, const value& canonical);
  const value& written() const { return written_; }

private:
  bool read_range(error_list& errors);

  value written_;
  double size_ = 0;
  double from_ = 0;
  double step_ = 1;
  int decimals_ = 0; // of a range that is not of whole numbers
};

/// Every combination of the swept values is a point. The path that was written first changes slowest.
class sweep {
public:
  sweep() = default;

  /// Takes [sweep] out of `tree`, and leaves the tree at the first point.
  sweep(value& tree, const set_flags& flags, context& given, error_list& errors);

  bool empty() const { return axes_.empty(); }
  const place& where() const { return where_; }

  /// It can be more than any integer holds, until it has been checked.
  double points() const;

  void move_to(std::uint64_t point, value& tree) const;

  /// Takes on the spellings of a tree that has been checked at that point.
  void respell(std::uint64_t point, value& tree);

  /// From each path to its value in `tree`.
  value parameters(value& tree) const;

  std::vector<std::string> paths() const;

  /// Unlike to_toml_document it keeps the order, on which the ids of matches depend.
  std::string to_toml_table() const;

private:
  struct axis {
    std::string path;
    place where;
    target at;
    swept_values values;
    std::uint64_t stride = 1; // points from one of its values to the next

    std::uint64_t index_at(std::uint64_t point) const {
      return point / stride % static_cast<std::uint64_t>(values.size());
    }
  };

  void add(const member& written, value& tree, const set_flags& flags, const context& given,
           error_list& errors);

  std::vector<axis> axes_;
  place where_;
};

} // namespace dicegame::config
