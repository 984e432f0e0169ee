#include "games/pig/exact/solver.hpp"

#include "base/limits.hpp"
#include "games/pig/exact/forecasts.hpp"

#include <fmt/format.h>

namespace dicegame::pig {
namespace {

// Fitted to timings on one core, and rounded up.
constexpr double seconds_per_state = 40e-9;
constexpr double seconds_per_state_and_gain = 4e-9;
constexpr double usual_wipe_rounds = 8;
constexpr double wipe_sweep_share = 0.5; // of the time that finding the best play takes

constexpr std::size_t usual_segments_in_row = 4;
constexpr std::size_t bytes_to_find_row = 8;
constexpr std::size_t bytes_per_policy_row =
    bytes_to_find_row + usual_segments_in_row * sizeof(policy::segment);

} // namespace

solver_cost estimate_cost(const outcome_table& outcomes, int goal, int seats) {
  const roll_odds odds(outcomes, goal);
  const position_grid grid{goal, std::min(seats, 2)};
  const double states = static_cast<double>(grid.other_scores()) * goal * (goal + 1 + odds.most_points()) / 2;
  const auto gains = static_cast<double>(odds.gains.size());
  solver_cost cost{.seconds = states * (seconds_per_state + gains * seconds_per_state_and_gain),
                   .bytes = grid.size() * (bytes_per_policy_row + sizeof(forecast))};
  if (odds.wipe > 0) {
    const int sweeps = 2 + grid.restarts() / restarts_per_sweep;
    cost.seconds *= usual_wipe_rounds * (1 + sweeps * wipe_sweep_share);
    cost.bytes +=
        grid.size() * sizeof(payoff<restarts_per_sweep>) + sizeof(double) * grid.restarts() * grid.restarts();
  }
  return cost;
}

std::optional<std::string> why_too_large(const outcome_table& outcomes, int goal, int seats) {
  const bool wipes = roll_odds(outcomes, goal).wipe > 0;
  const int max_goal = wipes ? limits::max_solver_goal_with_wipe : limits::max_solver_goal;
  if (seats > 1 && goal > max_goal)
    return fmt::format("Pig {}is solved up to a goal of {}, and this goal is {}", wipes ? "with a wipe " : "",
                       max_goal, goal);
  const solver_cost cost = estimate_cost(outcomes, goal, seats);
  if (cost.seconds > limits::max_solver_seconds)
    return fmt::format(
        "solving these outcomes to a goal of {} would take about {:.0f} s, and the limit is {} s", goal,
        cost.seconds, limits::max_solver_seconds);
  constexpr std::size_t megabyte = 1'000'000;
  if (cost.bytes > limits::max_solver_bytes)
    return fmt::format("solving to a goal of {} would take about {} MB, and the limit is {} MB", goal,
                       cost.bytes / megabyte, limits::max_solver_bytes / megabyte);
  return std::nullopt;
}

} // namespace dicegame::pig
