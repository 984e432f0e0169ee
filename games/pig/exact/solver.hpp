// Exact odds and perfect play for Pig. docs/exact-odds.md explains the method.
//
// Each solve or evaluation throws bad_input if `why_too_large` has a reason, or if 9 digits cannot be
// reached.
#pragma once

#include "games/pig/exact/grid.hpp"
#include "games/pig/exact/payoff.hpp"
#include "games/pig/exact/roll_odds.hpp"
#include "games/pig/outcomes.hpp"
#include "games/pig/policy.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dicegame::pig {

/// The best play at two seats against a perfect opponent. Rolls at turn total 0, and holds on ties.
policy optimal_policy(const outcome_table& outcomes, int goal);

/// The best play against this opponent. Rolls at turn total 0, and holds on ties.
policy best_response(const outcome_table& outcomes, const policy& opponent);

/// Given policies played against each other, or one played alone.
///
/// Each query is about players[mover], who is to start a turn at these scores. Both scores are below the
/// goal, and `other` is 0 at one seat; anything else throws std::out_of_range.
class evaluation {
public:
  struct choice {
    double roll;
    double hold;
  };

  /// One or two players, with the same goal.
  evaluation(const outcome_table& outcomes, std::vector<std::shared_ptr<const policy>> players);

  /// A game that never ends is a win for nobody.
  double win_chance(int mover, int own, int other) const;

  /// The turns of both players, the winning one included. Infinite unless the game surely ends.
  double expected_turns(int mover, int own, int other) const;

  bool surely_ends(int mover, int own, int other) const;

  /// For each turn total below goal - own, the win chance if the mover makes that move and then follows
  /// its policy.
  std::vector<choice> choices(int mover, int own, int other) const;

private:
  const forecast& forecast_at(turn_start at) const;

  std::vector<std::shared_ptr<const policy>> players_;
  position_grid grid_;
  roll_odds odds_;
  std::vector<forecast> forecasts_;
};

struct solver_cost {
  double seconds;
  std::size_t bytes;
};

/// A rough, cautious cost of one solve or one evaluation, its policies included.
solver_cost estimate_cost(const outcome_table& outcomes, int goal, int seats);

/// Says which limit this game exceeds, if any.
std::optional<std::string> why_too_large(const outcome_table& outcomes, int goal, int seats);

} // namespace dicegame::pig
