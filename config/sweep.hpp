#pragma once

#include "config/paths.hpp"
#include "config/series.hpp"
#include "config/settings.hpp"

namespace dicegame::config {

/// Every combination of the swept values is a point. The path that was written first changes slowest.
class sweep {
public:
  sweep() = default;

  /// Takes [sweep] out of `tree`, and leaves the tree at the first point.
  sweep(value& tree, const settings& flags, const context& given, problems& errors);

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
    series values;
    std::uint64_t stride = 1; // points from one of its values to the next

    std::uint64_t index_at(std::uint64_t point) const {
      return point / stride % static_cast<std::uint64_t>(values.size());
    }
  };

  void add(const member& written, value& tree, const settings& flags, const context& given, problems& errors);

  std::vector<axis> axes_;
  place where_;
};

} // namespace dicegame::config
