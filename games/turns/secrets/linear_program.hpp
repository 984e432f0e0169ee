#pragma once

#include "games/turns/secrets/round_sides.hpp"

namespace dicegame::turns {

/// Solves a small round as the linear program of Koller, Megiddo and von Stengel, by the simplex method, and
/// tries the moves out on `best`. That is exact even where moves are all but tied, which regret matching
/// takes very long to tell apart. It does nothing if the round is too large.
void solve_linear_program(const sequence_form& round, const leaf_values& value_of_leaf,
                          const round_sides& sides, best_so_far& best);

} // namespace dicegame::turns
