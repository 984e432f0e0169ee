#pragma once

#include "games/race/clock.hpp"
#include "games/race/kernels.hpp"
#include "games/tally.hpp"

#include <vector>

namespace dicegame::race {

/// Finds the winners of a batch of races, and lets the clock settle ties. It takes the players' scores as
/// they come, in any order, and keeps none of them, so a crowd needs no more memory than a pair.
class judge {
public:
  judge(std::uint64_t seed, std::vector<double> paces, seating order);

  void begin(game_range games);
  void take(std::uint32_t player, column<std::uint32_t> scores);

  // These two need every player's scores.
  void count(scorer& counts) const;
  std::vector<ended_game> winners() const;

private:
  void settle_ties(std::uint32_t player);

  simulated_clock clock_;
  std::vector<double> paces_;
  seating order_;
  game_range games_;
  standings standings_;
  column<std::uint32_t> tied_at_;     // the score of a game's last tie, which counts if it is still the best
  column<std::int64_t> winning_time_; // of that tie
  finishes timed_;
};

} // namespace dicegame::race
