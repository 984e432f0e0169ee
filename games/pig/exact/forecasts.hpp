// How a game between given policies goes on, wipes included. Solved directly, without iteration.
#pragma once

#include "games/pig/exact/sweep.hpp"

#include <vector>

namespace dicegame::pig {

/// How many restarts one sweep follows. More would save little time, and cost memory.
constexpr int restarts_per_sweep = 32;

// Both functions throw bad_input if a game is too long for a double to describe.

/// The forecast from each restart, by its number in the grid.
std::vector<forecast> forecast_restarts(const matchup& game);

/// The forecast from each start of a turn, by its index in the grid.
std::vector<forecast> forecast_positions(const matchup& game);

} // namespace dicegame::pig
