// What text, JSON and CSV all say of a result, so that they cannot disagree.
#pragma once

#include "games/statistics.hpp"

namespace dicegame::formats {

/// How often a player or a seat wins. Either figure may be unknown.
struct rate {
  std::optional<double> simulated;
  std::array<double, 2> interval = {}; // all 0 if it has none
  std::optional<double> exact;

  std::optional<double> known() const { return simulated ? simulated : exact; }
};

enum class side { player, seat };

std::uint64_t wins_of(const match_result& played_match, side of, std::size_t first, std::size_t count = 1);

/// With a `count`, the mean rate of that many neighbours.
rate rate_of(const match_result& played_match, side of, std::size_t first, std::size_t count = 1);
rate rate_of(const ranking_row& row, bool simulated);

/// Of the finished games.
std::optional<double> mean_length(const tally& counts);

/// The exact one, if that is known.
std::optional<double> length_of(const match_result& played_match);

std::string percent(double share, int decimals = 2);

const char* name_of(match_status status);
const char* name_of(seating order);

/// Empty if there is no `command`.
std::string replay_command(const std::string& command, const match& game);

/// To 12 decimals, after one digit if it is huge; beyond them an exact figure is rounding.
std::string stored_decimals(double figure);

} // namespace dicegame::formats
