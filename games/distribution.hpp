#pragma once

#include <cstdint>
#include <vector>

namespace dicegame {

using wide = __int128_t;

/// The sums and the histogram of some whole numbers. Equal numbers give an equal distribution, in whatever
/// order or groups they were added.
///
/// Buckets usually grow: they double in width until all the numbers, and `origin`, fit. Pig and the race are
/// too quick for that. Their buckets have a fixed width, the last has no upper end, and `squares` stays 0.
struct distribution {
  wide sum = 0;
  wide squares = 0;
  std::int64_t origin = 0;                // the number at which bucket 0 starts
  std::uint32_t fixed_width = 0;          // 0 if the buckets grow
  int shift = 0;                          // a growing bucket is 2^shift wide
  std::int64_t first = 0;                 // the bucket that `counts` starts with
  std::vector<std::uint64_t> counts = {}; // without trailing zeros

  /// For the lengths of games. Its buckets start at 1, and the first also holds a length of 0.
  static distribution of_lengths(std::uint32_t fixed_width = 0) {
    return {.origin = 1, .fixed_width = fixed_width};
  }

  /// Only for buckets that grow.
  void add(std::int64_t number) {
    sum += number;
    squares += static_cast<wide>(number) * number;
    const auto index = static_cast<std::uint64_t>(((number - origin) >> shift) - first);
    if (index < counts.size()) [[likely]]
      ++counts[index];
    else
      count(number, 1);
  }

  void add_zeros(std::uint64_t zeros) { count(0, zeros); }

  /// Needs `is_bucketed_like(more)`.
  distribution& operator+=(const distribution& more);
  bool operator==(const distribution&) const = default;

  bool is_of_lengths() const { return origin == 1; }
  bool has_fixed_buckets() const { return fixed_width > 0; }
  bool is_bucketed_like(const distribution& other) const {
    return origin == other.origin && fixed_width == other.fixed_width;
  }

  /// `counts[i]` is how many numbers lie among the `width()` from `lowest() + i * width()` on.
  std::int64_t width() const { return has_fixed_buckets() ? fixed_width : std::int64_t{1} << shift; }
  std::int64_t lowest() const { return origin + first * width(); }
  /// Whether the last of `counts` also holds every higher number.
  bool is_open_ended() const;

  // `size` is how many numbers were added.

  double mean(std::uint64_t size) const { return static_cast<double>(sum) / static_cast<double>(size); }
  /// The sum of the numbers' squared distances from their mean. With fixed buckets it is an estimate.
  double spread(std::uint64_t size) const;
  /// Whether its parts fit each other and that size.
  bool adds_up_to(std::uint64_t size) const;

private:
  void count(std::int64_t number, std::uint64_t times);
  void widen_to_fit(std::int64_t offset);
  void widen();
  double spread_in_buckets(std::uint64_t size) const;
};

} // namespace dicegame
