#include "games/distribution.hpp"

#include "base/limits.hpp"

#include <algorithm>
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
    if (more.counts[i] > 0) count((more.first + i) * more.width(), more.counts[i]);
  return *this;
}

// Squares are summed about a whole number near the mean, so that nothing cancels.
double distribution::spread(std::uint64_t numbers) const {
  const wide near = sum / numbers;
  const auto rest = static_cast<double>(sum - near * numbers);
  return std::max(0.0, static_cast<double>(squares - 2 * near * sum + near * near * numbers) -
                           rest * rest / static_cast<double>(numbers));
}

bool distribution::is_of(std::uint64_t numbers) const {
  constexpr int widest_shift = 32;
  constexpr wide largest_square = wide{limits::points} * limits::points;
  return shift >= 0 && shift <= widest_shift && first <= 0 && first > -most_buckets &&
         std::ssize(counts) <= most_buckets &&
         std::accumulate(counts.begin(), counts.end(), wide{0}) == numbers && squares >= 0 &&
         squares <= largest_square * numbers && sum >= -squares && sum <= squares;
}

void distribution::count(std::int64_t number, std::uint64_t times) {
  const auto end = [&] {
    return std::max({first + std::ssize(counts), (number >> shift) + 1, std::int64_t{1}});
  };
  while (end() - std::min(first, number >> shift) > most_buckets) widen();
  const std::int64_t bucket = number >> shift;
  if (bucket < first) counts.insert(counts.begin(), std::exchange(first, bucket) - bucket, 0);
  counts.resize(std::max<std::size_t>(counts.size(), bucket - first + 1));
  counts[bucket - first] += times;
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
