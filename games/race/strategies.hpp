#pragma once

#include <dicegame/strategy.hpp>

namespace dicegame::race {

void add_built_in_strategies(registry& players);

} // namespace dicegame::race
