// What text, JSON and CSV all say of a result, so that they cannot disagree.
#pragma once

#include "games/statistics.hpp"

namespace dicegame::formats {

enum class side { player, seat };

std::uint64_t wins_of(const match_result& played_match, side of, std::size_t first, std::size_t count = 1);

/// With a `count`, the mean rate of that many neighbours.
rate rate_of(const match_result& played_match, side of, std::size_t first, std::size_t count = 1);
rate rate_of_seat(const match& game, const match_result& played_match, std::size_t seat);
/// The figure that ranks it.
rate rate_of(const ranking_row& row, bool simulated);

/// What a match says of a player: its win rate, or the mean that it is judged by when alone.
rate standing_of(const match& game, const match_result& played_match, std::size_t player);

/// Whether a mean of turns must say how often the game was lost. Most games cannot be.
bool shows_losses(const rate& losses);

/// Whether its run stopped early, other than by a human's wish.
bool is_partial(const result& played);

/// Games by their lengths or points. Bucket i holds `width` numbers from `lowest + i * width` on.
struct histogram {
  std::int64_t lowest = 1;
  std::int64_t width = 1;
  std::vector<std::uint64_t> counts;
  bool is_open_ended = false; // its last bucket also holds all above
};

histogram lengths_of(const match& game, const tally& counts);
histogram points_of(const tally& counts, std::size_t player);

/// "points" or "turns". Results have "mean_" and this.
const char* unit_of(aim judged_by);

std::string percent(double share, int decimals = 2);
/// Two, or as many more as a small figure needs to show three digits.
int decimals_of(double figure, aim judged_by);
/// A percentage, or a plain mean, by default with those decimals.
std::string figure_text(double figure, aim judged_by, std::optional<int> decimals = {});

const char* name_of(match_status status);
const char* name_of(aim judged_by);

using dicegame::name_of;

/// Where a player sits that has `node` or `isolate`.
std::string process_of(const player& seated);

/// Both are empty if there is no `command`, and the second if no one game can be replayed.
std::string replay_command(const std::string& command, const match& game);
std::string game_replay_command(const std::string& command, const match& game, const forfeit& cause);

/// To 12 decimals, after one digit if it is huge; beyond them an exact figure is rounding.
std::string stored_decimals(double figure);

} // namespace dicegame::formats
