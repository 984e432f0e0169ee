// What text, JSON and CSV all say of a result, so that they cannot disagree.
#pragma once

#include "games/match_measures.hpp"
#include "games/statistics.hpp"

namespace dicegame::formats {

enum class side { player, seat };

std::uint64_t wins_of(const match_result& played_match, side of, std::size_t first, std::size_t count = 1);

/// The win rate of a player or a seat. With a `count`, the mean rate of so many, from `first` on.
rate rate_of(const match_result& played_match, side of, std::size_t first, std::size_t count = 1);
rate rate_of_seat(const match& game, const match_result& played_match, std::size_t seat);
rate win_rate_of(const ranking_row& row, bool simulated);
/// The figure by which that row is ranked.
rate rate_of(const ranking_row& row, bool simulated);

/// What a match says of a player: its win rate, or the mean that it is judged by.
rate standing_of(const match& game, const match_result& played_match, std::size_t player);
/// A seat's win rate, or its mean payoff. For a table with opponents.
rate standing_of_seat(const match& game, const match_result& played_match, std::size_t seat);

/// Only ever exact, and known only in some games with secrets.
rate exploitability_in(const match_result& played_match, std::size_t player);

/// The teams by their players. It has no partners if they change as the seats rotate.
team_sheet teams_of_players(const match& game);

/// Whether a mean of turns must say how often the game was lost. Most games cannot be.
bool shows_losses(const rate& losses);

/// Whether the run stopped early, other than by a human's wish.
bool is_partial(const result& played);

std::string percent(double share, int decimals = 2);
/// Two decimals, or as many more as a small figure needs to show three digits.
int decimals_of(double figure, aim judged_by);
/// A win rate as a percentage, or a mean as a plain number. The default for `decimals` is `decimals_of`.
std::string figure_text(double figure, aim judged_by, std::optional<int> decimals = {});
/// The same, or "" for a figure that is not known.
std::string figure_or_blank(std::optional<double> figure, aim judged_by = aim::to_win);

const char* name_of(match_status status);
const char* name_of(aim judged_by);

using dicegame::name_of;

/// Where a player sits that has `node` or `isolate`.
std::string process_of(const player& seated);

// The commands that play a match again, and the one game in which a player forfeited. Each is empty if
// `command` is, and the second also if that game is not known.
std::string replay_command(const std::string& command, const match& game);
std::string game_replay_command(const std::string& command, const match& game, const forfeit& cause);

/// To 12 decimals, since later ones are rounding errors. A huge figure is in scientific notation.
std::string stored_decimals(double figure);

} // namespace dicegame::formats
