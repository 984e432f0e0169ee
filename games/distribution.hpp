#pragma once

#include <cstdint>
#include <vector>

namespace dicegame {

using wide = __int128_t;

/// Whole numbers whose range is not known beforehand. The buckets double in width until the numbers, and 0,
/// fit. So equal numbers give an equal distribution, in whatever order or groups they were added.
struct distribution {
  wide sum = 0;
  wide squares = 0;
  int shift = 0;          // a bucket holds 2^shift neighbouring numbers
  std::int64_t first = 0; // the bucket that `counts` starts with; bucket 0 starts at 0
  std::vector<std::uint64_t> counts;

  void add(std::int64_t number) {
    sum += number;
    squares += static_cast<wide>(number) * number;
    if (const auto index = static_cast<std::uint64_t>((number >> shift) - first); index < counts.size())
        [[likely]]
      ++counts[index];
    else
      count(number, 1);
  }

  distribution& operator+=(const distribution& more);
  bool operator==(const distribution&) const = default;

  std::int64_t width() const { return std::int64_t{1} << shift; }
  std::int64_t lowest() const { return first * width(); }

  /// The sum of the squared distances from their mean.
  double spread(std::uint64_t numbers) const;

  /// Whether it could be one of so many numbers.
  bool is_of(std::uint64_t numbers) const;

private:
  void count(std::int64_t number, std::uint64_t times);
  void widen();
};

} // namespace dicegame
