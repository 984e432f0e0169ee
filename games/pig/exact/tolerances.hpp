// The tolerances of the exact Pig solvers.
#pragma once

namespace dicegame::pig {

/// Rolling must be better than holding by more than this, so that rounding never picks the move.
constexpr double tie_tolerance = 1e-12;

/// The most that a solved policy may lose to perfect play: half a unit in the ninth digit.
constexpr double max_policy_loss = 5e-10;

/// A policy for a table with a wipe settles in a handful of rounds, or not at all.
constexpr int max_wipe_rounds = 30;

/// A chance that is not zero is never less than this. The product of two such chances does not underflow.
constexpr double least_chance = 1e-140;

} // namespace dicegame::pig
