#pragma once

#include <optional>
#include <string>

namespace dicegame {

/// What the code that all games share knows of one. It is data, so that a game can arrive at run time.
struct game_facts {
  /// How a player alone is judged, since it has no one to beat.
  enum class aim { to_win, shortest_game };

  std::string kind;  // in scenarios and stored files
  std::string title; // at the start of a sentence
  std::string summary;

  std::size_t most_seats = 1;
  int first_player_number = 1; // of unnamed players
  std::optional<std::string> default_strategy = {};
  bool takes_turns = false; // so the first seat moves first
  bool has_ties = false;    // that order decides
  aim alone = aim::to_win;

  std::string length_key;  // results have "mean_" and this
  std::string length_name; // at the start of a sentence
  std::string length_unit;
};

} // namespace dicegame
