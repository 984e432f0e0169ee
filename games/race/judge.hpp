#pragma once

#include "games/race/clock.hpp"
#include "games/race/kernels.hpp"
#include "games/tally.hpp"

#include <span>
#include <vector>

namespace dicegame::race {

/// Finds the winners of a batch of races from each player's scores, and lets the clock settle ties.
class judge {
public:
  judge(std::uint64_t seed, std::vector<double> paces, seating order);

  void decide(game_range games, std::span<const column<std::uint32_t>> scores, scorer& counts);

  /// Of the last batch.
  std::vector<ended_game> winners(game_range games) const;

private:
  void settle_ties(game_range games, std::span<const column<std::uint32_t>> scores);
  void count(game_range games, scorer& counts);

  simulated_clock clock_;
  std::vector<double> paces_;
  seating order_;
  standings standings_;
};

} // namespace dicegame::race
