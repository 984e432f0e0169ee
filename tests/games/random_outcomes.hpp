// Seeded house rules for the tests that compare Pig with a plain model.
#pragma once

#include "games/pig/outcomes.hpp"

#include <dicegame/dice.hpp>

namespace dicegame::pig {

/// The first outcome always scores. Any other may bust, wipe or bring 0 points.
inline outcome_table random_outcomes(dice& source, int most_weight, int most_points) {
  outcome_table outcomes{{"", source.roll(most_weight), effect::score, source.roll(most_points)}};
  for (int more = source.roll(6) - 1; more > 0; --more) {
    outcome& each = outcomes.emplace_back(outcome{"", source.roll(most_weight)});
    if (source.chance(0.5))
      each.points = source.roll(most_points + 1) - 1;
    else
      each.kind = source.chance(0.3) ? effect::wipe : effect::bust;
  }
  return outcomes;
}

} // namespace dicegame::pig
