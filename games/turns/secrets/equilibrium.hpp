// Perfect play in a game with secrets. docs/secrets.md outlines the method.
#pragma once

#include "games/turns/exact/problem.hpp"

namespace dicegame::turns {

struct mixed_solution {
  mixed_policy moves;
  /// Proven bounds on the problem's first objective. They hold for perfect play, and for these moves.
  bounds value = {};
  rivalry opposed = {}; // in a duel

  double gap() const { return upper(value) - lower(value); }
  std::size_t bytes() const { return moves.bytes(); }
};

/// For a problem with one solved seat, or a duel of two seats. Throws as `solve` does.
mixed_solution solve_with_secrets(const problem& given);

/// Proven bounds on the most that a seat can get for itself in a duel, against the policy that `played` has
/// for the other seat. It may use all that it has seen. Throws as `solve` does.
bounds most_against(const problem& played, int seat, rivalry opposed);

} // namespace dicegame::turns
