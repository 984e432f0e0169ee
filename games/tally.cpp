#include "games/tally.hpp"

#include <dicegame/detail/turn_game.hpp>

#include <numeric>
#include <utility>

namespace dicegame {
namespace {

wide sum_of(const std::vector<std::uint64_t>& parts) {
  return std::accumulate(parts.begin(), parts.end(), wide{0});
}

double with_share(const std::vector<std::uint64_t>& wins, const std::vector<std::uint64_t>& shares,
                  std::size_t index) {
  return static_cast<double>(wins[index]) +
         (shares.empty() ? 0 : static_cast<double>(shares[index]) / detail::parts_of_win);
}

template <class Count>
void add(std::vector<Count>& sums, const std::vector<Count>& more) {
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
  add(shared_wins, more.shared_wins);
  add(shares, more.shares);
  add(seat_shares, more.seat_shares);
  further_turns += more.further_turns;
  add(points, more.points);
  add(set_wins, more.set_wins);
  return *this;
}

double tally::wins_of(std::size_t player) const {
  return with_share(wins, shares, player);
}

double tally::seat_wins_of(std::size_t seat) const {
  return with_share(seat_wins, seat_shares, seat);
}

std::uint64_t tally::without_winner() const {
  return finished() - sum_of(wins) - sum_of(shares) / detail::parts_of_win;
}

bool tally::adds_up() const {
  const std::size_t seats = wins.size();
  if (unfinished > games || ties > finished() || seat_wins.size() != seats ||
      sum_of(seat_wins) != sum_of(wins) || shares.size() != shared_wins.size() ||
      seat_shares.size() != shares.size())
    return false;
  const auto is_of_sets = [&](const distribution& each) { return each.is_of(games / seats); };
  if (!set_wins.empty() &&
      (set_wins.size() != seats || games % seats != 0 || !std::ranges::all_of(set_wins, is_of_sets)))
    return false;
  if (shares.empty())
    return sum_of(wins) == finished() && sum_of(histogram) == finished() &&
           histogram.size() <= limits::histogram_buckets && points.empty() && further_turns == distribution{};
  return shares.size() == seats && sum_of(seat_shares) == sum_of(shares) &&
         sum_of(shares) % detail::parts_of_win == 0 &&
         sum_of(wins) + sum_of(shares) / detail::parts_of_win <= finished() &&
         further_turns.is_of(finished()) && further_turns.first == 0 &&
         (points.empty() || points.size() == seats) &&
         std::ranges::all_of(points, [this](const distribution& each) { return each.is_of(finished()); });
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

void set_scorer::count(const ended_game& ending) {
  std::uint32_t* const of_set = &parts_[(ending.game - first_) / players_ * players_];
  if (ending.winner != ended_game::no_winner) of_set[ending.winner] += detail::parts_of_win;
  for (std::uint32_t left = ending.sharers; left != 0; left &= left - 1)
    of_set[std::countr_zero(left)] += detail::parts_of_win / std::popcount(ending.sharers);
}

std::vector<distribution> set_scorer::set_wins() const {
  std::vector<distribution> wins(players_);
  for (std::size_t set = 0; set + players_ < parts_.size(); set += players_)
    for (std::size_t player = 0; player < players_; ++player) wins[player].add(parts_[set + player]);
  return wins;
}

} // namespace dicegame
