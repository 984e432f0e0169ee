#pragma once

#include "games/pig/exact/solver.hpp"
#include "games/pig/rules.hpp"
#include "games/review.hpp"

namespace dicegame::pig {

/// A mistake's key, in one word.
struct faulty_move {
  std::int16_t own;
  std::int16_t other;
  std::int16_t turn_total;
  std::int16_t holds;
};

/// Adds that move to `found` and returns its number there, unless it is as good as the best. `worth` has the
/// win chances of rolling and of holding there, with perfect play afterwards.
std::optional<std::uint32_t> judge_move(faulty_move made, evaluation::choice worth, mistake_list& found);

/// Adds every mistake of `moves` to `found`, with how often it arises against `best` when each starts half of
/// the games. `perfect` is the evaluation of `best` against itself.
void find_mistakes(const rules& game, const policy& moves, const policy& best, const evaluation& perfect,
                   mistake_list& found);

} // namespace dicegame::pig
