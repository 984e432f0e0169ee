#pragma once

#include "games/turns/secrets/round_sides.hpp"

namespace dicegame::turns {

/// The double oracle method of McMahan, Gordon and Blum: solve the matrix game among a few pure plans by the
/// simplex method, add each side's best response to the result, and repeat. It is exact even where moves are
/// all but tied, which regret matching takes very long to tell apart. It gives up if the round needs many
/// plans.
best_so_far double_oracle(const round_sides& sides);

} // namespace dicegame::turns
