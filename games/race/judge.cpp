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
  constexpr std::uint32_t short_scores = 32;
  if (order_ == seating::rotate || players * short_scores > games.count) {
    std::size_t first = first_player(order_, games.first, players);
    for (std::size_t lane = 0; lane < games.count; ++lane) {
      counts.count_win(leader[lane], first, best[lane]);
      if (order_ == seating::rotate && ++first == players) first = 0;
    }
    return;
  }
  // A race is so short that counting it matters: one counter for each winner and score costs a third as much.
  joint_counts_.assign(players * short_scores, 0);
  for (std::size_t lane = 0; lane < games.count; ++lane) {
    if (best[lane] < short_scores) [[likely]]
      ++joint_counts_[leader[lane] * short_scores + best[lane]];
    else
      counts.count_win(leader[lane], 0, best[lane]);
  }
  for (std::size_t i = 0; i < joint_counts_.size(); ++i) {
    if (joint_counts_[i] == 0) continue;
    counts.count_wins(i / short_scores, i / short_scores, joint_counts_[i]);
    counts.count_length(i % short_scores, joint_counts_[i]);
  }
}

} // namespace dicegame::race
