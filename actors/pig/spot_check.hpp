// Catches a player that is declared pure and is not, by asking it some positions twice.
#pragma once

#include "actors/setup.hpp"
#include "games/pig/positions.hpp"

namespace dicegame::actors {

class spot_check {
public:
  /// Gives the chance of holding in each lane.
  using asking = std::function<std::vector<double>(const std::shared_ptr<const pig::positions>&)>;

  /// `answers` are what the player has just said of `games`. Throws foul, with both answers.
  void repeat_some(const seat_setup& seat, const pig::positions& games, std::span<const double> answers,
                   const asking& ask);

private:
  std::uint64_t seen_ = 0;
};

} // namespace dicegame::actors
