#pragma once

#include <dicegame/strategy.hpp>

namespace dicegame::pig {

void add_built_in_strategies(registry& players);

} // namespace dicegame::pig
