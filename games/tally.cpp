#include "games/tally.hpp"

#include <numeric>
#include <utility>

namespace dicegame {
namespace {

void add(std::vector<std::uint64_t>& sums, const std::vector<std::uint64_t>& more) {
  if (sums.size() < more.size()) sums.resize(more.size());
  for (std::size_t i = 0; i < more.size(); ++i) sums[i] += more[i];
}

tally blank_tally(std::size_t players) {
  tally blank;
  blank.wins.resize(players);
  blank.seat_wins.resize(players);
  blank.histogram.resize(limits::histogram_buckets);
  return blank;
}

} // namespace

tally& tally::operator+=(const tally& more) {
  games += more.games;
  unfinished += more.unfinished;
  ties += more.ties;
  total_length += more.total_length;
  add(wins, more.wins);
  add(seat_wins, more.seat_wins);
  add(histogram, more.histogram);
  return *this;
}

scorer::scorer(std::size_t players, std::uint32_t bucket_width)
    : bucket_width_(bucket_width), counts_(blank_tally(players)) {}

tally scorer::take() {
  tally counted = std::exchange(counts_, blank_tally(counts_.wins.size()));
  counted.games = std::accumulate(counted.wins.begin(), counted.wins.end(), counted.unfinished);
  while (!counted.histogram.empty() && counted.histogram.back() == 0) counted.histogram.pop_back();
  return counted;
}

} // namespace dicegame
