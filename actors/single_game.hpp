#pragma once

#include "actors/active_run.hpp"

namespace dicegame::actors {

/// Plays one game of the run's first match before an audience. Throws bad_input.
void play_single_game(active_run& current, std::uint64_t number, audience watching);

} // namespace dicegame::actors
