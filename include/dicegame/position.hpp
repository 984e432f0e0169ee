// What a player is shown of each game, and what it can answer.
#pragma once

#include <dicegame/dice.hpp>

#include <array>
#include <cstdint>

namespace dicegame::pig {

/// A moment at which a player must choose. It is not asked when holding would win: the referee holds for it.
struct position {
  int turn_total = 0;
  int own_score = 0;
  int other_score = 0; // the best of the other players' scores
  int goal = 100;
  int seats = 2;
  bool final_round = false;              // the rule is in force; a turn is the last once other_score >= goal
  std::array<std::int16_t, 15> others{}; // seats - 1 scores, in the order that their players move next
};

enum class move : std::uint8_t { roll, hold };

/// A strategy may return this in place of a move, and leave the draw to us. It then still gets exact odds.
struct hold_chance {
  double probability = 0;
};

} // namespace dicegame::pig

namespace dicegame::race {

/// One player's race so far.
struct attempt {
  int target = 0;
  int sides = 0;
  std::int64_t throws = 0; // made before this one
  dicegame::dice dice;
};

} // namespace dicegame::race
