// The ways in which one step can go, with what the seats are told of each.
#pragma once

#include "games/turns/exact/state_set.hpp"
#include "games/turns/position.hpp"

namespace dicegame::turns {

struct step_outcome {
  const std::byte* bytes() const { return state_in(state.data()); }

  std::vector<word> state;
  double chance = 1;      // 1 for a move
  int points = 0;         // of all seats together
  fingerprint told = 0;   // the dice or the move, and the rules' remarks; a secret step keeps them back
  fingerprint scored = 0; // which every seat is told of
};

/// One for each legal move in order, or for each way that the dice can fall. Throws what the rules throw, and
/// too_many_outcomes.
std::vector<step_outcome> outcomes_of(const table_rules& rules, const std::byte* state, step next);

} // namespace dicegame::turns
