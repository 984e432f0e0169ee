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

/// Lists that move unless it is as good as the best. `worth` is that of perfect play there.
std::optional<std::uint32_t> judge_move(faulty_move made, evaluation::choice worth, mistake_list& found);

/// Those of `moves`, in as many games from each seat against `perfect`, whose policy is `best`.
void find_mistakes(const rules& game, const policy& moves, const policy& best, const evaluation& perfect,
                   mistake_list& found);

} // namespace dicegame::pig
