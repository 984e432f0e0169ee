#include "games/tally.hpp"

#include <dicegame/detail/turn_game.hpp>

#include <functional>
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

void add_measures(tally& sums, const tally& more) {
  for (auto& [measured, numbers] : sums.measures)
    if (!more.measures.contains(measured)) numbers.add_zeros(more.finished());
  for (const auto& [measured, numbers] : more.measures) {
    const auto [own, is_new] = sums.measures.try_emplace(measured, numbers);
    if (is_new)
      own->second.add_zeros(sums.finished());
    else
      own->second += numbers;
  }
}

bool wins_add_up(const tally& counts) {
  const std::size_t players = counts.wins.size();
  const std::size_t sharers = counts.shares.empty() ? 0 : players;
  if (counts.seat_wins.size() != players || counts.shared_wins.size() != sharers ||
      counts.shares.size() != sharers || counts.seat_shares.size() != sharers)
    return false;
  const wide wins = sum_of(counts.wins);
  const wide shares = sum_of(counts.shares);
  return sum_of(counts.seat_wins) == wins && sum_of(counts.seat_shares) == shares &&
         shares % detail::parts_of_win == 0 && wins + shares / detail::parts_of_win <= counts.finished();
}

bool sets_add_up(const tally& counts) {
  if (counts.set_wins.empty()) return true;
  const std::size_t players = counts.wins.size();
  const auto has_each_set = [&](const distribution& won) {
    return won.is_bucketed_like({}) && won.adds_up_to(counts.games / players);
  };
  return counts.set_wins.size() == players && counts.games % players == 0 &&
         std::ranges::all_of(counts.set_wins, has_each_set);
}

bool measures_add_up(const tally& counts) {
  const auto players = static_cast<int>(counts.wins.size());
  for (const auto& [measured, numbers] : counts.measures) {
    if (!numbers.adds_up_to(counts.finished())) return false;
    if (measured.is_of_table()) continue;
    if (measured.player < 0 || measured.player >= players) return false;
    // If each player's neighbour has the measure too, then they all do.
    if (!counts.measures.contains(measured.for_player((measured.player + 1) % players))) return false;
  }
  return true;
}

} // namespace

tally tally::of_no_games(std::size_t players) {
  return {.wins = std::vector<std::uint64_t>(players), .seat_wins = std::vector<std::uint64_t>(players)};
}

tally& tally::operator+=(const tally& more) {
  add_measures(*this, more); // first, since it needs the number of games so far
  games += more.games;
  unfinished += more.unfinished;
  ties += more.ties;
  add(wins, more.wins);
  add(seat_wins, more.seat_wins);
  add(shared_wins, more.shared_wins);
  add(shares, more.shares);
  add(seat_shares, more.seat_shares);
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

wide tally::total(const measure& measured) const {
  const auto found = measures.find(measured);
  return found != measures.end() ? found->second.sum : 0;
}

bool tally::adds_up() const {
  return unfinished <= games && ties <= finished() && wins_add_up(*this) && sets_add_up(*this) &&
         measures_add_up(*this);
}

scorer::scorer(std::size_t players, std::uint32_t bucket_width)
    : bucket_width_(bucket_width), short_game_(players <= few_players ? short_game : 0),
      short_games_(few_players * few_players * short_game_), counts_(tally::of_no_games(players)) {}

void scorer::count_wins(std::size_t player, std::size_t first_player, std::uint32_t length,
                        std::uint64_t games) {
  const std::uint32_t bucket = bucket_width_ == 1 ? length - 1 : (length - 1) / bucket_width_;
  counts_.wins[player] += games;
  counts_.seat_wins[player - first_player + (player < first_player ? counts_.wins.size() : 0)] += games;
  histogram_[std::min<std::size_t>(bucket, limits::histogram_buckets - 1)] += games;
  total_length_ += length * games;
}

tally scorer::take() {
  for (std::size_t i = 0; i < short_games_.size(); ++i)
    if (short_games_[i] > 0)
      count_wins(i / short_game / few_players, i / short_game % few_players, i % short_game,
                 std::exchange(short_games_[i], 0));
  tally counted = std::exchange(counts_, tally::of_no_games(counts_.wins.size()));
  counted.games = std::accumulate(counted.wins.begin(), counted.wins.end(), counted.unfinished);

  distribution lengths = distribution::of_lengths(bucket_width_);
  lengths.sum = std::exchange(total_length_, 0);
  const auto last_used = std::find_if(histogram_.rbegin(), histogram_.rend(), std::identity{});
  lengths.counts.assign(histogram_.begin(), last_used.base());
  histogram_.fill(0);
  counted.measures.emplace(measure::length(), std::move(lengths));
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
