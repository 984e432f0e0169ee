// What one roll can bring. The referee, the solver and the narrator all read this one description.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace dicegame::pig {

enum class effect { score, bust, wipe };

struct outcome {
  std::string label; // completes "Rolled ..."
  int weight = 1;
  effect kind = effect::score;
  int points = 0;
};

using outcome_table = std::vector<outcome>;

outcome_table one_die(int sides, std::span<const int> busting_faces);
outcome_table two_dice();
outcome_table big_pig();
outcome_table piglet();

std::int64_t total_weight(const outcome_table& outcomes);

} // namespace dicegame::pig
