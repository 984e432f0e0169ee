// Every limit and tolerance of the exact Pig solvers.
#pragma once

#include <cstddef>

namespace dicegame::pig {

// What is refused before starting. Time and memory are as estimate_cost gives them.
constexpr int max_solver_seats = 2;
constexpr int max_solver_goal = 1'500;         // at two seats
constexpr int max_solver_goal_with_wipe = 250; // at two seats
constexpr double max_solver_seconds = 120;
constexpr std::size_t max_solver_bytes = 1'000'000'000;

/// Rolling must be better than holding by more than this, so that rounding never picks the move.
constexpr double tie_tolerance = 1e-12;

/// The most that a solved policy may lose to perfect play: half a unit in the ninth digit.
constexpr double max_policy_loss = 5e-10;

/// A policy for a table with a wipe settles in a handful of rounds, or not at all.
constexpr int max_wipe_rounds = 30;

/// A chance that is not zero is never less than this. The product of two such still fits a double.
constexpr double least_chance = 1e-140;

/// In a longer game, the chances that were raised to least_chance could add up to something.
constexpr double max_expected_turns = 1e100;

} // namespace dicegame::pig
