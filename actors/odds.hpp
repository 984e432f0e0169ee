// Exact figures, for which players are asked their moves but no game is played.
#pragma once

#include "actors/run.hpp"

namespace dicegame::actors {

/// Solves each of the run's matches. Throws bad_input, with the reason and then `remedy`, if one cannot be
/// solved.
void solve_odds(run& current, const std::string& remedy);

} // namespace dicegame::actors
