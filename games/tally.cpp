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
    : bucket_width_(bucket_width), short_game_(players <= few_players ? short_game : 0),
      short_games_(few_players * few_players * short_game_), counts_(blank_tally(players)) {}

void scorer::count_wins(std::size_t player, std::size_t first_player, std::uint32_t length,
                        std::uint64_t games) {
  const std::uint32_t bucket = bucket_width_ == 1 ? length - 1 : (length - 1) / bucket_width_;
  counts_.wins[player] += games;
  counts_.seat_wins[player - first_player + (player < first_player ? counts_.wins.size() : 0)] += games;
  counts_.histogram[std::min<std::size_t>(bucket, limits::histogram_buckets - 1)] += games;
  counts_.total_length += length * games;
}

tally scorer::take() {
  for (std::size_t i = 0; i < short_games_.size(); ++i)
    if (short_games_[i] > 0)
      count_wins(i / short_game / few_players, i / short_game % few_players, i % short_game,
                 std::exchange(short_games_[i], 0));
  tally counted = std::exchange(counts_, blank_tally(counts_.wins.size()));
  counted.games = std::accumulate(counted.wins.begin(), counted.wins.end(), counted.unfinished);
  while (!counted.histogram.empty() && counted.histogram.back() == 0) counted.histogram.pop_back();
  return counted;
}

} // namespace dicegame
