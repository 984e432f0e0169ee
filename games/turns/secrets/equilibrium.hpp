// Perfect play in a game with secrets. docs/secrets.md outlines the method.
#pragma once

#include "games/turns/exact/problem.hpp"

namespace dicegame::turns {

struct mixed_solution {
  mixed_policy moves;
  /// Bounds on the problem's first objective, for perfect play and for these moves. They are as sure as those
  /// of `solve`.
  bounds value = {};
  rivalry opposed = {};    // in a duel
  std::uint64_t steps = 0; // of a duel's rounds
  /// A choice that stands for several information sets, if that seems to be what keeps the bounds apart.
  std::uint32_t forgetful_choice = state_set::absent;

  double gap() const { return upper(value) - lower(value); }
  std::size_t bytes() const { return moves.bytes(); }
};

/// For a problem with one solved seat, or a duel of two seats. Throws as `solve` does.
mixed_solution solve_with_secrets(const problem& given);

/// Bounds on the most that a seat can get for itself in a duel, against the policy that `played` has
/// for the other seat. It may use all that it has seen. Throws as `solve` does.
bounds most_against(const problem& played, int seat, rivalry opposed);

} // namespace dicegame::turns
