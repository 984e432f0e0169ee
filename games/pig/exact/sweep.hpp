// The expected payoff of every position under given policies, in one pass from the goal backwards.
#pragma once

#include "base/long_task.hpp"
#include "games/pig/exact/grid.hpp"
#include "games/pig/exact/payoff.hpp"
#include "games/pig/exact/turn.hpp"

#include <array>
#include <vector>

namespace dicegame::pig {

/// Given policies at one or two seats.
struct matchup {
  const roll_odds& odds;
  position_grid grid;
  std::array<const policy*, 2> players;
};

/// What each event pays. A sweep treats a wipe as an end of the game, so scores never fall.
template <std::size_t Size>
struct stakes {
  std::array<payoff<Size>, 2> win{}; // by winner
  payoff<Size> deadlock{};           // if no turn can ever change the scores
  payoff<Size> turn{};               // for each turn that is played
  std::vector<payoff<Size>> wipe;    // by restart
};

/// Policy evaluation by backward induction over the pairs of scores.
template <std::size_t Size>
class sweep {
public:
  explicit sweep(const matchup& game)
      : game_(game), tracer_(game.odds, game.grid.goal), values_(game.grid.size()) {}

  /// The payoffs by position index, valid until the next call.
  std::vector<payoff<Size>>& run(const stakes<Size>& paid) {
    const position_grid& grid = game_.grid;
    long_task rows{"working out the odds", static_cast<std::uint64_t>(grid.goal)};
    for (int own = grid.goal - 1; own >= 0; --own, rows.advance())
      for (int other = grid.other_scores() - 1; other >= 0; --other) {
        const turn_start first{0, own, other};
        const turn_start second = grid.after(first, own);
        const turn_value first_turn = value_of_turn(first, paid);
        const turn_value second_turn = value_of_turn(second, paid);
        values_[grid.index(first)] = alternate(first_turn, second_turn, paid);
        values_[grid.index(second)] = alternate(second_turn, first_turn, paid);
      }
    return values_;
  }

private:
  struct turn_value {
    payoff<Size> earned; // leaves out what follows a pass
    double pass;         // the chance that the turn leaves the scores as they were
    double leave;        // the chance that it does not
  };

  turn_value value_of_turn(turn_start at, const stakes<Size>& paid) {
    const position_grid& grid = game_.grid;
    const turn_ends& ends = tracer_.trace(*game_.players[at.mover], at.own, at.other);
    payoff<Size> earned = paid.turn;
    add_share(earned, ends.win, paid.win[at.mover]);
    add_share(earned, ends.wipe, paid.wipe[grid.restart_after_wipe(at)]);
    for (const turn_ends::bank& bank : ends.banks)
      add_share(earned, bank.chance, values_[grid.index(grid.after(at, bank.score))]);
    keep_possible(earned);
    return {earned, ends.pass, ends.leave};
  }

  /// The two turns follow each other until one is not passed: a geometric series.
  static payoff<Size> alternate(const turn_value& now, const turn_value& next, const stakes<Size>& paid) {
    const double either_leaves = now.leave + now.pass * next.leave;
    if (either_leaves == 0) return paid.deadlock;
    payoff<Size> value = now.earned;
    add_share(value, now.pass, next.earned);
    divide(value, either_leaves);
    keep_possible(value);
    return value;
  }

  matchup game_;
  turn_tracer tracer_;
  std::vector<payoff<Size>> values_;
};

} // namespace dicegame::pig
