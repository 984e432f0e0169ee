#pragma once

#include "games/game.hpp"

namespace dicegame::formats {

/// "Pig to 100", or "Hog, goal 100, dice 10". It may hold any bytes.
std::string headline(const game_rules& rules);

} // namespace dicegame::formats
