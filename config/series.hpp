#pragma once

#include "config/problems.hpp"

#include <optional>

namespace dicegame::config {

/// The values that a sweep gives one path: a list, or { from, to, step }.
class series {
public:
  static std::optional<series> read(value written, problems& errors);

  /// Tells { from = 1, to = 9 } from the tables that dotted keys make.
  static bool is_range(const value& written);

  /// A range can be longer than any integer holds.
  double size() const { return size_; }
  value at(std::uint64_t index) const;

  void respell(std::uint64_t index, const value& canonical);
  const value& written() const { return written_; }

private:
  bool read_range(problems& errors);

  value written_;
  double size_ = 0;
  double from_ = 0;
  double step_ = 1;
  int decimals_ = 0; // of a range that is not of whole numbers
};

} // namespace dicegame::config
