#pragma once

#include "actors/setup.hpp"
#include "games/pig/exact/solver.hpp"

namespace dicegame::actors {

/// Tells a human the win chance of each move, if they then play their best. An opponent whose moves are not
/// known is taken to be perfect.
class coach {
public:
  /// Throws bad_input unless this match can have hints.
  static void require_possible(const match& game);

  /// Blocks. Throws forfeit or bad_input.
  explicit coach(const seat_setup& pupil);

  std::string hint(const pig::position& at) const;

private:
  pig::outcome_table outcomes_;
  pig::evaluation odds_;
};

} // namespace dicegame::actors
