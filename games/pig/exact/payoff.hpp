// Arithmetic on expected values in which zero means impossible.
//
// Nothing is subtracted, so nothing cancels, and nothing may underflow. Whether a result is zero thus
// depends only on which moves are possible, and never on how likely they are.
#pragma once

#include "games/pig/exact/tolerances.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace dicegame::pig {

/// Several expected values that are worked out side by side.
template <std::size_t Size>
using payoff = std::array<double, Size>;

/// Raises a tiny chance that is not 0 to `least_chance`, so that no later product underflows to 0.
inline double keep_possible(double chance) {
  return std::max(chance, chance > 0 ? least_chance : 0);
}

template <std::size_t Size>
void keep_possible(payoff<Size>& values) {
  for (double& value : values) value = keep_possible(value);
}

template <std::size_t Size>
void add_share(payoff<Size>& sum, double chance, const payoff<Size>& values) {
  for (std::size_t i = 0; i < Size; ++i) sum[i] += chance * values[i];
}

template <std::size_t Size>
void divide(payoff<Size>& values, double divisor) {
  for (double& value : values) value /= divisor;
}

constexpr std::size_t forecast_entries = 4;

/// How a game goes on from a position. Entries 0 and 1 are the win chances of those players.
using forecast = payoff<forecast_entries>;
constexpr std::size_t endless_entry = 2; // the chance that it never ends
constexpr std::size_t turns_entry = 3;   // the turns until it ends, or no longer can

} // namespace dicegame::pig
