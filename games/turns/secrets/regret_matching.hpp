#pragma once

#include "base/thread_pool.hpp"
#include "games/turns/secrets/sequence_form.hpp"

namespace dicegame::turns {

/// Looks for an equilibrium of a round, in which the first side wants the most of `value_of_leaf`, and the
/// second the least. It stops when what each side can guarantee is within `close_enough` of the other, or
/// when those two bounds stop closing. It writes the sides' moves into `policy`, and returns the bounds.
bounds match_regrets(const sequence_form& round,
                     const std::function<double(std::uint32_t leaf)>& value_of_leaf, double close_enough,
                     thread_pool& threads, mixed_policy& policy);

} // namespace dicegame::turns
