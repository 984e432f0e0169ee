// What happens in a narrated race.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace dicegame::race {

struct began {
  int target = 0;
  int target_thrower = 0; // a player
};

struct threw {
  int player = 0;
  int face = 0;
  std::uint32_t final_score = 0; // 0 unless the face is the target
};

struct won {
  int winner = 0;
  std::uint32_t score = 0;
  std::vector<int> tied = {}; // everyone on that score, if order had to decide
};

using event = std::variant<began, threw, won>;

} // namespace dicegame::race
