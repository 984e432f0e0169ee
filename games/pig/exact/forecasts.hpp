// How a game between given policies goes on, wipes included. Solved directly, without iteration.
#pragma once

#include "games/pig/exact/sweep.hpp"

#include <vector>

namespace dicegame::pig {

/// How many restarts one sweep follows. More would save little time, and cost memory.
constexpr int restarts_per_sweep = 32;

/// By restart number. Both functions throw bad_input if a game is too long for a double to describe.
std::vector<forecast> forecast_restarts(const matchup& game);

/// By position index.
std::vector<forecast> forecast_positions(const matchup& game);

} // namespace dicegame::pig
