#pragma once

#include "games/turns/secrets/equilibrium.hpp"

namespace dicegame::turns {

/// Bounds the game's value by what those moves guarantee to each seat.
using bound_prover = std::function<bounds(const mixed_policy& moves, rivalry opposed)>;

/// Looks for an equilibrium of a duel, and returns the moves whose proven bounds are the closest.
mixed_solution solve_round_by_round(const problem& given, const bound_prover& prove);

} // namespace dicegame::turns
