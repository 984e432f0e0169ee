// The positions at which a turn starts. The solvers store values for these alone.
#pragma once

#include <cstddef>

namespace dicegame::pig {

struct turn_start {
  int mover;
  int own;
  int other; // 0 at one seat
};

/// Numbers the positions of a game at one or two seats.
struct position_grid {
  int goal;
  int seats;

  int other_scores() const { return seats == 1 ? 1 : goal; }
  std::size_t size() const { return static_cast<std::size_t>(seats) * goal * other_scores(); }

  std::size_t index(turn_start at) const {
    return (static_cast<std::size_t>(at.mover) * goal + at.own) * other_scores() + at.other;
  }

  /// Where the next turn starts, if this one leaves the mover with `score`.
  turn_start after(turn_start at, int score) const {
    return seats == 1 ? turn_start{0, score, 0} : turn_start{1 - at.mover, at.other, score};
  }

  // A restart is a position that a wipe leads to. Only these let a game return to lower scores.
  int restarts() const { return seats * other_scores(); }
  turn_start restart(int number) const { return {number / other_scores(), number % other_scores(), 0}; }

  int restart_after_wipe(turn_start at) const {
    const turn_start next = after(at, 0);
    return next.mover * other_scores() + next.own;
  }
};

} // namespace dicegame::pig
