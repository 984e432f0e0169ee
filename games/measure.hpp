#pragma once

#include <string>
#include <tuple>

namespace dicegame {

/// Names a whole number that each finished game yields, either for one player or for the table. A tally has
/// its distribution, and exact figures have its mean.
struct measure {
  static constexpr int table = -1; // in place of a player

  std::string name;
  int player = table;

  /// The turns of all players together. In the race it is the winning score.
  static measure length() { return {"turns"}; }
  static measure points(int player) { return {"points", player}; }

  bool is_of_table() const { return player == table; }

  /// The measure of this name for another player. All players share a measure of the table.
  measure for_player(int other) const { return {name, is_of_table() ? table : other}; }

  bool operator==(const measure&) const = default;
  bool operator<(const measure& other) const {
    return std::tie(name, player) < std::tie(other.name, other.player);
  }
};

} // namespace dicegame
