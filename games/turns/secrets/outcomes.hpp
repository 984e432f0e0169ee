// The ways in which one step can go, with what the seats are told of each.
#pragma once

#include "games/turns/exact/state_set.hpp"
#include "games/turns/position.hpp"

namespace dicegame::turns {

struct step_outcome {
  const std::byte* bytes() const { return reinterpret_cast<const std::byte*>(state.data()); }

  std::vector<word> state;
  double chance = 1;      // 1 for a move
  int points = 0;         // of all seats together
  fingerprint told = 0;   // the dice or the move, and the rules' remarks; a secret step keeps them back
  fingerprint scored = 0; // which every seat is told of
};

// These throw what the rules throw.

/// One for each legal move in order, or for each way that the dice can fall. Throws too_many_outcomes.
std::vector<step_outcome> outcomes_of(const table_rules& rules, const std::byte* state, step next);

/// Whether a seat is shown the dice of its own secret throw. It is not if its view leaves out any of what the
/// throw decides, as with a number that it is to guess.
bool sees_own_throw(const table_rules& rules, int seat, std::span<const step_outcome> outcomes);
/// The same for the throw that comes next. It is false if the dice can fall in too many ways to tell.
bool sees_own_throw(const table_rules& rules, int seat, const std::byte* state);

} // namespace dicegame::turns
