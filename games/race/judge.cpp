#include "games/race/judge.hpp"

#include <numeric>

namespace dicegame::race {

judge::judge(std::uint64_t seed, std::vector<double> paces, seating order)
    : clock_(seed), paces_(std::move(paces)), order_(order) {}

void judge::begin(game_range games) {
  games_ = games;
  standings_.best.clear();
  tied_at_.assign(games.count, 0);
  winning_time_.resize(games.count);
}

void judge::take(std::uint32_t player, column<std::uint32_t> scores) {
  if (standings_.best.empty()) {
    standings_.leader.assign(scores.size(), player);
    standings_.best = std::move(scores);
    return;
  }
  rank_scores(player, scores.data(), games_.count, standings_);
  settle_ties(player);
}

// A branch on any game's facts would be a coin toss for the CPU, so these loops have none.
void judge::settle_ties(std::uint32_t player) {
  const std::span<const std::uint32_t> level = standings_.level;
  timed_.make_room(2 * level.size() + 1);
  const std::uint32_t* const best = standings_.best.data();
  std::uint32_t* const leader = standings_.leader.data();
  std::uint32_t* const tied_at = tied_at_.data();
  std::int64_t* const winning_time = winning_time_.data();
  const std::uint64_t first_game = games_.first;

  // The newcomer is timed in each of its ties, and after those the leader, unless an earlier tie timed it.
  const auto list = [&](std::size_t place, std::uint32_t lane, std::uint32_t whom) {
    timed_.game[place] = first_game + lane;
    timed_.player[place] = whom;
    timed_.throws[place] = best[lane];
  };
  std::size_t size = level.size();
  for (std::size_t i = 0; const std::uint32_t lane : level) {
    list(i++, lane, player);
    list(size, lane, leader[lane]);
    size += tied_at[lane] != best[lane] ? 1 : 0;
    tied_at[lane] = best[lane];
  }
  add_up_ticks(clock_.key(), timed_, size);

  const auto time_at = [&](std::size_t place) {
    return simulated_clock::time(static_cast<std::int64_t>(timed_.ticks[place]),
                                 paces_[timed_.player[place]]);
  };
  for (std::size_t i = level.size(); i < size; ++i) winning_time[timed_.game[i] - first_game] = time_at(i);
  for (std::size_t i = 0; const std::uint32_t lane : level) {
    const std::int64_t time = time_at(i++);
    bool first = time < winning_time[lane];
    if (time == winning_time[lane]) [[unlikely]]
      first = clock_.goes_before(first_game + lane, player, leader[lane]);
    leader[lane] += (player - leader[lane]) * static_cast<std::uint32_t>(first);
    winning_time[lane] = std::min(time, winning_time[lane]);
  }
}

void judge::count(scorer& counts) const {
  const std::size_t players = paces_.size();
  const std::uint32_t* const leader = standings_.leader.data();
  const std::uint32_t* const best = standings_.best.data();
  counts.count_ties(
      std::inner_product(tied_at_.begin(), tied_at_.end(), best, 0U, std::plus{}, std::equal_to{}));
  // Every so many games have the same first player.
  const std::size_t period = order_ == seating::rotate ? players : 1;
  for (std::size_t start = 0, size = games_.count; start < std::min(period, size); ++start) {
    const std::size_t first = first_player(order_, games_.first + start, players);
    for (std::size_t lane = start; lane < size; lane += period)
      counts.count_win(leader[lane], first, best[lane]);
  }
}

std::vector<ended_game> judge::winners() const {
  std::vector<ended_game> ended;
  ended.reserve(games_.count);
  for (std::size_t lane = 0; lane < games_.count; ++lane)
    ended.push_back({games_.first + lane, static_cast<int>(standings_.leader[lane])});
  return ended;
}

} // namespace dicegame::race
