#pragma once

#include "games/turns/rules.hpp"

namespace dicegame::turns {

/// Finds what the rules say once for a table of so many seats: its teams, and where its history leads. Throws
/// bad_input if the history does not fit, and rules_failure.
void prepare(rules& game, std::size_t seats);

} // namespace dicegame::turns
