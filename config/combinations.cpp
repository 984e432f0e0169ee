// Counted back from the last, a combination's rank is the sum of combinations(players after it, seats left)
// over its players: the combinatorial number system.
#include "config/combinations.hpp"

#include <algorithm>
#include <cmath>

namespace dicegame::config {

double combinations(std::size_t among, std::size_t size) {
  if (size > among) return 0;
  const std::size_t fewer = std::min(size, among - size);
  double ways = 1;
  for (std::size_t i = 1; i <= fewer && std::isfinite(ways); ++i)
    ways = ways * static_cast<double>(among - fewer + i) / static_cast<double>(i);
  return ways;
}

std::vector<std::size_t> combination_at(std::uint64_t rank, std::size_t among, std::size_t size) {
  std::vector<std::size_t> chosen;
  double from_last = combinations(among, size) - 1 - static_cast<double>(rank);
  std::size_t too_many = among;
  for (std::size_t seats = size; seats > 0; --seats) {
    std::size_t after = seats - 1;
    while (after + 1 < too_many) {
      const std::size_t middle = (after + too_many) / 2;
      (combinations(middle, seats) <= from_last ? after : too_many) = middle;
    }
    from_last -= combinations(after, seats);
    chosen.push_back(among - 1 - after);
    too_many = after;
  }
  return chosen;
}

std::uint64_t rank_of(const std::vector<std::size_t>& chosen, std::size_t among) {
  double rank = combinations(among, chosen.size()) - 1;
  for (std::size_t i = 0; i < chosen.size(); ++i)
    rank -= combinations(among - 1 - chosen[i], chosen.size() - i);
  return static_cast<std::uint64_t>(rank);
}

} // namespace dicegame::config
