// A distribution in one line of block characters.
#include "base/text.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace dicegame::formats {
namespace {

/// The bucket that holds that quantile: a `share` of 0.5 gives the median's.
std::size_t bucket_at(const std::vector<std::uint64_t>& counts, double share) {
  double left = share * std::accumulate(counts.begin(), counts.end(), 0.0);
  std::size_t bucket = 0;
  while (bucket + 1 < counts.size() && (left -= static_cast<double>(counts[bucket])) > 0) ++bucket;
  return bucket;
}

std::string skyline(std::span<const std::uint64_t> buckets, std::size_t per_column) {
  constexpr std::array heights{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::vector<double> columns((buckets.size() + per_column - 1) / per_column);
  for (std::size_t i = 0; i < buckets.size(); ++i) columns[i / per_column] += static_cast<double>(buckets[i]);
  const double tallest = *std::ranges::max_element(columns);
  std::string drawn;
  for (const double games : columns)
    drawn += heights[static_cast<std::size_t>(std::ceil(games / tallest * 8))];
  return drawn;
}

/// Its middle 99.9%, since a few freak games would squeeze the rest into a corner.
struct bulk {
  explicit bulk(const distribution& games) {
    constexpr double tail = 0.0005;
    const std::size_t first = bucket_at(games.counts, tail);
    const std::size_t last = bucket_at(games.counts, 1 - tail);
    const auto start_of = [&](std::size_t bucket, std::int64_t offset = 0) {
      const std::int64_t number = games.lowest() + static_cast<std::int64_t>(bucket) * games.width() + offset;
      return (number < 0 ? "-" : "") + grouped(std::abs(number));
    };
    const bool is_open = games.is_open_ended() && last + 1 == games.counts.size();
    lowest = start_of(first);
    highest = is_open ? start_of(last) + '+' : start_of(last + 1, -1);
    if (first < last) buckets = std::span{games.counts}.subspan(first, last - first + 1);
  }

  std::string drawn(std::size_t room) const { return skyline(buckets, (buckets.size() + room - 1) / room); }

  std::string lowest;
  std::string highest;
  std::span<const std::uint64_t> buckets; // empty unless there are two or more
};

} // namespace

void show_histogram(screen& page, const distribution& games, const std::string& units) {
  constexpr std::size_t widest = 48;
  const bulk shown{games};
  const std::string highest = shown.highest + ' ' + units;
  const std::size_t labels = shown.lowest.size() + highest.size() + 4;
  if (shown.buckets.empty() || page.columns() < labels + 2) return;
  page.line(fmt::format("  {} {} {}", page.painted(shown.lowest, ink::faint),
                        page.painted(shown.drawn(std::min(page.columns() - labels, widest)), ink::bar),
                        page.painted(highest, ink::faint)));
}

std::string small_histogram(const distribution& games) {
  constexpr std::size_t widest = 12;
  const bulk shown{games};
  return shown.buckets.empty() ? ""
                               : fmt::format("{} {} {}", shown.lowest, shown.drawn(widest), shown.highest);
}

} // namespace dicegame::formats
