#pragma once

#include <dicegame/game/counting.hpp>

#include <string>
#include <tuple>

namespace dicegame {

/// Names a whole number that each finished game yields, either for one player or for the table. A tally has
/// its distribution, and exact figures have its mean.
struct measure {
  static constexpr int table = no_seat; // in place of a player

  std::string name;
  int player = table;

  /// The turns of all players together. In the race it is the winning score.
  static measure length() { return {"turns"}; }
  static measure points(int player) { return {"points", player}; }
  static measure payoff(int player) { return {"payoff", player}; }
  /// The payoff of whoever sat in that seat, which takes the place of a player.
  static measure payoff_of_seat(int seat) { return {"seat payoff", seat}; }
  /// The points of all players together, in a cooperative game. It is shown as a note.
  static measure team_points() { return {"team points"}; }

  bool is_of_seat() const { return name == payoff_of_seat(0).name; }
  /// A *note* is any measure that the game's facts do not declare.
  bool is_note() const {
    return name != length().name && name != points(0).name && name != payoff(0).name && !is_of_seat();
  }

  /// One that the game's own `observe` takes. It is 0 wherever it was never taken.
  bool is_note_of_rules() const { return is_note() && *this != team_points(); }

  bool is_of_table() const { return player == table; }

  /// The measure of this name for another player. All players share a measure of the table.
  measure for_player(int other) const { return {name, is_of_table() ? table : other}; }

  bool operator==(const measure&) const = default;
  bool operator<(const measure& other) const {
    return std::tie(name, player) < std::tie(other.name, other.player);
  }
};

} // namespace dicegame
