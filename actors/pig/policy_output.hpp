// Pig's policies, for users to look at.
#pragma once

#include "actors/run.hpp"
#include "formats/report.hpp"
#include "formats/results.hpp"

namespace dicegame::actors {

/// A player's move and win chance in every position of the run's one match, which solve_odds
/// has solved.
void write_policy(run& current, int player, const formats::sink& out);

/// The first few different solved players of the run. It leaves out those of a high goal, and any whose
/// opponent forfeits.
std::vector<formats::solved_player> solved_players(run& current);

} // namespace dicegame::actors
