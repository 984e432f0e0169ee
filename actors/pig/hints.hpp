#pragma once

#include "actors/setup.hpp"
#include "games/pig/exact/solver.hpp"

namespace dicegame::actors {

/// Tells a human the win chance of each move, if they then play their best. An opponent whose moves are not
/// known is taken to be perfect.
class hint_giver {
public:
  /// Blocks. Throws forfeit or bad_input.
  explicit hint_giver(const seat_setup& human);

  pig::hint hint(const pig::position& at) const;

private:
  pig::outcome_table outcomes_;
  pig::evaluation odds_;
};

} // namespace dicegame::actors
