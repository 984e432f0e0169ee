// Exact odds, and the policies behind them.
#pragma once

#include "base/json.hpp"
#include "formats/results.hpp"
#include "runs/active_run.hpp"

namespace dicegame::runs {

/// Solves each of the run's matches. Throws bad_input, with the reason and then `remedy`, if one cannot be
/// solved.
void solve_odds(active_run& current, const std::string& remedy);

/// A player's move and win chance in every position of the run's one match, which solve_odds has solved.
void write_policy(active_run& current, int player, const formats::sink& out);

/// For a page: the first few different solved players of the run, but none whose opponent forfeits.
std::vector<json> draw_policies(active_run& current);

} // namespace dicegame::runs
