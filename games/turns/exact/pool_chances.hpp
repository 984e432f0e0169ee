#pragma once

#include <dicegame/detail/every_throw.hpp>

namespace dicegame::turns {

/// Every pool that so many dice can show, with its chance: the multinomial distribution. Each list is made
/// once and lasts until the program ends. Any thread may call it. Throws too_many_outcomes.
std::span<const detail::pool_chance> pool_chances(int dice, int sides);

} // namespace dicegame::turns
