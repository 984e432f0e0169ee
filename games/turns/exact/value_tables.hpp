#pragma once

#include "games/turns/exact/graph_pruner.hpp"
#include "games/turns/exact/graph_valuer.hpp"

namespace dicegame::turns {

/// Thrown with the place of a position at which the bounds do not meet, as happens if play can go on for
/// ever.
struct endless_play {
  std::uint32_t place;
};

/// The values of the kept positions, and all else that lasts from one component to the next. Components that
/// are solved side by side write only to the entries of their own members and workers.
///
/// A position gets its *place* in the tables when its component is ready. So they grow only as the game is
/// solved, and the values of a component lie together.
class value_tables {
public:
  value_tables(const problem& given, method used);

  /// It is taken to be 0 at all the places so far, as is a note that is met for the first time.
  void add(const objective& wanted);
  /// Call it for each ending of a graph, before that graph is solved.
  void meet(ending end);
  /// Gives the tables that many places, and leaves the new ones unset. `positions` is how many have been
  /// found so far. Call it between an `add` or a `meet` and the next use of the values.
  void grow(std::size_t places, std::size_t positions);
  /// The most that the values take, once that many positions are solved.
  std::size_t bytes_for(std::size_t positions) const;

  /// The value at a leaf of the objective with that index.
  bounds at_leaf(std::size_t index, std::uint32_t leaf) const {
    return is_ending(leaf) ? exactly(objectives[index].at_ending(ending_at(leaf))) : values[index][leaf];
  }

  /// The ranked objectives, whose values are the best that any moves can get. Then come the problem's own,
  /// whose values are for the moves that the solved players make.
  std::vector<objective> objectives;
  std::size_t ranked_count = 0;       // 0 if the solver picks no moves
  std::vector<column<bounds>> values; // by objective, and then by place
  /// By objective: it is a chance to which no ending so far adds, such as that of a draw in most games. It
  /// then has no values, since all would be 0.
  std::vector<bool> is_zero;

  std::vector<graph_valuer> valuers; // by worker
  std::vector<graph_pruner> pruners; // by worker
  shape_table shapes;

  /// By place, in policy iteration: a trap that play can reach from there, or absent. A *trap* is a place
  /// from which the game never ends, with the moves that were chosen.
  std::vector<std::uint32_t> traps;

private:
  method method_;
};

} // namespace dicegame::turns
