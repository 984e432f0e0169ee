#include "games/race/judge.hpp"

#include <limits>

namespace dicegame::race {

judge::judge(std::uint64_t seed, std::vector<double> paces, seating order)
    : clock_(seed), paces_(std::move(paces)), order_(order) {}

void judge::decide(game_range games, std::span<const column<std::uint32_t>> scores, scorer& counts) {
  rank_scores(scores, games.count, standings_);
  settle_ties(games, scores);
  counts.count_ties(standings_.tied.size());
  count(games, counts);
}

std::vector<ended_game> judge::winners(game_range games) const {
  std::vector<ended_game> ended;
  for (std::size_t lane = 0; lane < games.count; ++lane)
    ended.push_back({games.first + lane, static_cast<int>(standings_.leader[lane])});
  return ended;
}

void judge::settle_ties(game_range games, std::span<const column<std::uint32_t>> scores) {
  const std::size_t ties = standings_.tied.size();
  std::vector<std::int64_t> earliest(ties, std::numeric_limits<std::int64_t>::max());
  column<std::uint32_t> tie(ties + 1);
  column<std::uint64_t> game(padded(ties + 1), 0);
  column<std::uint64_t> throws(game.size(), 0);
  column<std::uint64_t> ticks(game.size());

  for (std::uint32_t player = 0; player < scores.size(); ++player) {
    // Pack the ties that this player is part of. A branch here would be a coin toss for the CPU.
    std::size_t size = 0;
    for (std::size_t i = 0; i < ties; ++i) {
      tie[size] = i;
      size += scores[player][standings_.tied[i]] == standings_.best[standings_.tied[i]] ? 1 : 0;
    }
    if (size == 0) continue;
    for (std::size_t i = 0; i < size; ++i) {
      game[i] = games.first + standings_.tied[tie[i]];
      throws[i] = standings_.best[standings_.tied[tie[i]]];
    }
    add_up_ticks(clock_.key(), player, game.data(), throws.data(), size, ticks.data());

    for (std::size_t i = 0; i < size; ++i) {
      const std::int64_t time = simulated_clock::time(static_cast<std::int64_t>(ticks[i]), paces_[player]);
      std::uint32_t& leader = standings_.leader[standings_.tied[tie[i]]];
      std::int64_t& time_to_beat = earliest[tie[i]];
      bool first = time < time_to_beat;
      if (time == time_to_beat) [[unlikely]]
        first = clock_.goes_before(game[i], player, leader);
      leader += (player - leader) * static_cast<std::uint32_t>(first);
      time_to_beat = std::min(time, time_to_beat);
    }
  }
}

void judge::count(game_range games, scorer& counts) {
  const std::size_t players = paces_.size();
  const std::uint32_t* const leader = standings_.leader.data();
  const std::uint32_t* const best = standings_.best.data();
  std::size_t first = first_player(order_, games.first, players);
  const std::size_t shift = order_ == seating::rotate ? 1 : 0;
  for (std::size_t lane = 0; lane < games.count; ++lane) {
    counts.count_win(leader[lane], first, best[lane]);
    first = first + shift == players ? 0 : first + shift;
  }
}

} // namespace dicegame::race
