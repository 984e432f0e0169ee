#pragma once

#include "games/turns/exact/graph_pruner.hpp"
#include "games/turns/exact/graph_valuer.hpp"

namespace dicegame::turns {

/// Thrown with a kept position at which the bounds do not meet, as happens if play can go on for ever.
struct endless_play {
  std::uint32_t position;
};

/// The values of the kept positions, and all else that lasts from one component to the next. Components that
/// are solved side by side write only to the entries of their own members and workers.
struct value_tables {
  /// The ranked objectives, whose values are the best that any moves can get. Then come the problem's own,
  /// whose values are for the moves that the solved players make.
  std::vector<objective> objectives;
  std::size_t ranked_count;                // 0 if the solver picks no moves
  std::vector<std::vector<bounds>> values; // by objective, and then by kept position

  std::vector<graph_valuer> valuers; // by worker
  std::vector<graph_pruner> pruners; // by worker

  /// By kept position: which member it is, while the leaves of its component are being linked. Else absent.
  std::vector<std::uint32_t> member_numbers = {};
  /// By kept position, in policy iteration: a trap that play can reach from there, or absent. A *trap* is a
  /// position from which the game never ends, with the moves that were chosen.
  std::vector<std::uint32_t> traps = {};

  /// The value at a leaf of the objective with that index.
  bounds at_leaf(std::size_t index, std::uint32_t leaf) const {
    return is_ending(leaf) ? exactly(objectives[index].at_ending(ending_at(leaf))) : values[index][leaf];
  }
};

} // namespace dicegame::turns
