#pragma once

#include "base/thread_pool.hpp"
#include "games/turns/secrets/round_sides.hpp"

namespace dicegame::turns {

/// Counterfactual regret minimisation. It improves on `best` until its gap is `close_enough`, or stops
/// closing. It runs two rules side by side, since each is far the faster in some games:
///
/// - predictive CFR+ (Farina, Kroer and Sandholm, 2021), which closes most rounds to the last digits;
/// - discounted CFR (Brown and Sandholm, 2019), which goes on closing large ones where the first stalls.
void match_regrets(const round_sides& sides, double close_enough, thread_pool& threads, best_so_far& best);

} // namespace dicegame::turns
