// One game, which an audience follows.
#pragma once

#include "runs/active_run.hpp"

namespace dicegame::runs {

/// Plays one game of the run's first match before an audience. Throws bad_input.
void play_single_game(active_run& current, std::uint64_t number, actors::audience watching);

} // namespace dicegame::runs
