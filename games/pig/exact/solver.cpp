#include "games/pig/exact/solver.hpp"

#include "dicegame/error.hpp"
#include "games/pig/exact/best_play.hpp"
#include "games/pig/exact/forecasts.hpp"
#include "games/pig/exact/tolerances.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dicegame::pig {
namespace {

constexpr double restart_tolerance = 1e-11; // policy iteration stops when no restart's chance moves by more
constexpr double rounding_loss = 1e-15;     // what rounding may hide in the choices of one turn

[[noreturn]] void refuse_heavy_wipes() {
  throw bad_input("wipes make this game so long that its best moves cannot be told apart to 9 digits; "
                  "lower the goal or the weight of the wipe");
}

/// Policy iteration: find the best play for given chances after a wipe, then the true chances of that play.
policy solve_with_wipes(const roll_odds& odds, position_grid grid, const policy* opponent) {
  std::vector<double> restart_chances(grid.restarts(), 0.5);
  for (int round = 0; round < max_wipe_rounds; ++round) {
    best_play play = find_best_play(odds, grid.goal, opponent, restart_chances);
    const auto forecasts =
        forecast_restarts({odds, grid, {&play.moves, opponent != nullptr ? opponent : &play.moves}});
    double change = 0;
    double longest_game = 0;
    for (int restart = 0; restart < grid.restarts(); ++restart) {
      const double chance = forecasts[restart][grid.restart(restart).mover];
      change = std::max(change, std::abs(chance - restart_chances[restart]));
      restart_chances[restart] = chance;
      longest_game = std::max(longest_game, forecasts[restart][turns_entry]);
    }
    if (change > restart_tolerance) continue;
    // With wipes the same close call can come up again and again, and lose a little each time.
    if (longest_game * (play.tie_loss + rounding_loss) > max_policy_loss) break;
    return std::move(play.moves);
  }
  refuse_heavy_wipes();
}

policy solve(const outcome_table& outcomes, int goal, const policy* opponent) {
  const position_grid grid{goal, 2};
  if (const auto reason = why_too_large(outcomes, goal, grid.seats)) throw bad_input(*reason);
  const roll_odds odds(outcomes, goal);
  if (odds.gains.empty()) throw bad_input("no outcome scores, so nobody can win; give one some points");
  if (odds.wipe > 0) return solve_with_wipes(odds, grid, opponent);
  return find_best_play(odds, goal, opponent, std::vector<double>(grid.restarts())).moves;
}

} // namespace

policy optimal_policy(const outcome_table& outcomes, int goal) {
  return solve(outcomes, goal, nullptr);
}

policy best_response(const outcome_table& outcomes, const policy& opponent) {
  return solve(outcomes, opponent.goal(), &opponent);
}

} // namespace dicegame::pig
