#pragma once

#include <dicegame/detail/every_throw.hpp>

namespace dicegame::turns {

/// The chance of each number that can be read from one die or more, from the least on. Each list is made
/// once, and lasts. Safe on any thread.
std::span<const double> handful_chances(detail::reading wanted, int dice, int sides);

} // namespace dicegame::turns
