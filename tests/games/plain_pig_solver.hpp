// Value iteration over every state of Pig. It is slow, and shares no code with the exact solver.
#pragma once

#include "games/pig/outcomes.hpp"
#include "games/pig/policy.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace dicegame::pig {

class plain_solver {
public:
  struct prospect {
    double first_wins = 0; // player 0
    double turns = 0;      // the current one included
  };

  /// One or two players, where a null one plays perfectly. The game must surely end.
  plain_solver(outcome_table outcomes, int goal, std::vector<const policy*> players)
      : outcomes_(std::move(outcomes)), goal_(goal), players_(std::move(players)),
        values_(players_.size() * goal * goal * goal) {
    while (sweep() > 1e-14) {
    }
  }

  prospect at(int mover, int own, int other, int total = 0) const {
    if (own + total >= goal_) return {mover == 0 ? 1.0 : 0.0, 1};
    return values_[index(mover, own, other, total)];
  }

  prospect if_left_with(int mover, int score, int other) const {
    const prospect next = players_.size() == 1 ? at(0, score, 0) : at(1 - mover, other, score);
    return {next.first_wins, next.turns + 1};
  }

  prospect if_rolled(int mover, int own, int other, int total) const {
    const double all = total_weight(outcomes_);
    prospect mean;
    for (const outcome& each : outcomes_) {
      const prospect next = each.kind == effect::score
                                ? at(mover, own, other, total + each.points)
                                : if_left_with(mover, each.kind == effect::bust ? own : 0, other);
      mean.first_wins += each.weight / all * next.first_wins;
      mean.turns += each.weight / all * next.turns;
    }
    return mean;
  }

private:
  double sweep() {
    const int seats = static_cast<int>(players_.size());
    double change = 0;
    for (int own = goal_ - 1; own >= 0; --own)
      for (int other = seats == 1 ? 0 : goal_ - 1; other >= 0; --other)
        for (int mover = 0; mover < seats; ++mover)
          for (int total = goal_ - own - 1; total >= 0; --total) {
            const prospect now = decide(mover, own, other, total);
            const prospect before = std::exchange(values_[index(mover, own, other, total)], now);
            change = std::max(change, std::abs(now.first_wins - before.first_wins));
            // A perfect player may waver for ever between equal moves that take different times.
            if (players_[0] != nullptr) change = std::max(change, std::abs(before.turns / now.turns - 1));
          }
    return change;
  }

  prospect decide(int mover, int own, int other, int total) const {
    const prospect rolled = if_rolled(mover, own, other, total);
    const prospect held = if_left_with(mover, own + total, other);
    if (players_[mover] == nullptr)
      return total > 0 && (held.first_wins > rolled.first_wins) == (mover == 0) ? held : rolled;
    const double holds = players_[mover]->hold_chance(own, other, total);
    return {std::lerp(rolled.first_wins, held.first_wins, holds), std::lerp(rolled.turns, held.turns, holds)};
  }

  std::size_t index(std::size_t mover, int own, int other, int total) const {
    return ((mover * goal_ + own) * goal_ + other) * goal_ + total;
  }

  outcome_table outcomes_;
  int goal_;
  std::vector<const policy*> players_;
  std::vector<prospect> values_;
};

} // namespace dicegame::pig
