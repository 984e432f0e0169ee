#include "games/distribution.hpp"

#include "base/limits.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace dicegame {
namespace {

constexpr auto most_buckets = static_cast<std::int64_t>(limits::histogram_buckets);

} // namespace

distribution& distribution::operator+=(const distribution& more) {
  sum += more.sum;
  squares += more.squares;
  while (shift < more.shift) widen();
  for (std::int64_t i = 0; i < std::ssize(more.counts); ++i)
    count(more.lowest() + i * more.width(), more.counts[i]);
  return *this;
}

bool distribution::is_open_ended() const {
  return has_fixed_buckets() && std::ssize(counts) == most_buckets;
}

// Squares are summed about a whole number near the mean, so that no digits cancel.
double distribution::spread(std::uint64_t size) const {
  if (has_fixed_buckets()) return spread_in_buckets(size);
  const wide near = sum / size;
  const auto rest = static_cast<double>(sum - near * size);
  return std::max(0.0, static_cast<double>(squares - 2 * near * sum + near * near * size) -
                           rest * rest / static_cast<double>(size));
}

// Each number is taken to lie evenly within its bucket. Those in a bucket without an end are taken for a
// geometric tail, whose mean is what the other buckets leave of the sum.
double distribution::spread_in_buckets(std::uint64_t size) const {
  const auto bucket_width = static_cast<double>(width());
  const double variance_in_bucket = (bucket_width * bucket_width - 1) / 12;
  double total = 0;
  auto left_over = static_cast<double>(sum);
  for (std::size_t bucket = 0; bucket < counts.size(); ++bucket) {
    const auto numbers = static_cast<double>(counts[bucket]);
    const double middle = static_cast<double>(bucket) * bucket_width + (bucket_width + 1) / 2;
    left_over -= numbers * middle;
    const bool is_tail = bucket + 1 == limits::histogram_buckets && numbers > 0;
    const double excess = is_tail ? std::max(left_over / numbers, 0.0) : 0;
    const double distance = middle + excess - mean(size);
    total += numbers * (distance * distance + excess * excess + variance_in_bucket);
  }
  return total;
}

bool distribution::adds_up_to(std::uint64_t size) const {
  constexpr int widest_shift = 32;
  constexpr wide largest_square = wide{limits::points} * limits::points;
  constexpr wide longest_game = std::numeric_limits<std::uint32_t>::max();
  if (std::ssize(counts) > most_buckets || std::accumulate(counts.begin(), counts.end(), wide{0}) != size)
    return false;
  const bool starts_right =
      is_of_lengths() ? first == 0 && sum >= 0 : origin == 0 && first <= 0 && first > -most_buckets;
  if (!starts_right) return false;
  if (has_fixed_buckets()) return is_of_lengths() && shift == 0 && squares == 0 && sum <= longest_game * size;
  return shift >= 0 && shift <= widest_shift && squares >= 0 && squares <= largest_square * size &&
         sum >= -squares && sum <= squares;
}

void distribution::count(std::int64_t number, std::uint64_t times) {
  if (times == 0) return;
  const std::int64_t offset = (is_of_lengths() ? std::max(number, origin) : number) - origin;
  if (!has_fixed_buckets()) widen_to_fit(offset);
  const std::int64_t bucket =
      has_fixed_buckets() ? std::min(offset / fixed_width, most_buckets - 1) : offset >> shift;
  if (bucket < first) counts.insert(counts.begin(), std::exchange(first, bucket) - bucket, 0);
  counts.resize(std::max<std::size_t>(counts.size(), bucket - first + 1));
  counts[bucket - first] += times;
}

/// Until the buckets can span their numbers, `origin`, and a number that far from `origin`.
void distribution::widen_to_fit(std::int64_t offset) {
  const auto buckets_needed = [&] {
    const std::int64_t bucket = offset >> shift;
    return std::max({first + std::ssize(counts), bucket + 1, std::int64_t{1}}) - std::min(first, bucket);
  };
  while (buckets_needed() > most_buckets) widen();
}

void distribution::widen() {
  std::vector<std::uint64_t> joined;
  for (std::int64_t i = 0; i < std::ssize(counts); ++i) {
    joined.resize(((first + i) >> 1) - (first >> 1) + 1);
    joined.back() += counts[i];
  }
  counts = std::move(joined);
  first >>= 1;
  ++shift;
}

} // namespace dicegame
