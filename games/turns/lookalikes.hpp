#pragma once

#include "games/turns/rules.hpp"

namespace dicegame::turns {

/// Plays random games, and looks for two choices that differ in their states but not in what a person or a
/// program is shown. That is how a secret looks in a game without `hide`. Returns the fields that are shown.
std::optional<value> find_lookalike_choices(const rules& game, std::size_t seats);

} // namespace dicegame::turns
