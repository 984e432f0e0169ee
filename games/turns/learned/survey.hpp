// What the learner finds out from some random games, before it begins.
#pragma once

#include "games/turns/exact/problem.hpp"
#include "games/turns/learned/lookahead.hpp"

namespace dicegame::turns {

struct survey {
  horizon reach;       // the furthest that is worth its cost
  state_set positions; // some of those at that horizon
  state_set choices;   // some of those before it
  // The `upper_layers::scale` of each network.
  float scale_of_worths;
  float scale_of_gains;

  float turns_of_loss;
};

/// It takes no horizon beyond `furthest`. Throws what `run_rules` throws.
survey survey_game(const problem& given, horizon furthest, detail::random_stream luck);

} // namespace dicegame::turns
