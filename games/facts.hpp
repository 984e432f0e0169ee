#pragma once

#include "base/fingerprint.hpp"
#include "base/text.hpp"

#include <dicegame/game/step.hpp>

#include <optional>
#include <string>

namespace dicegame {

/// What the code that all games share knows of one. It is data, so that a game can arrive at run time.
struct game_facts {
  std::string kind;  // in scenarios and stored files
  std::string title; // at the start of a sentence
  std::string summary;

  std::size_t fewest_seats = 1;
  std::size_t most_seats = 1;
  int first_player_number = 1; // of unnamed players
  std::optional<std::string> default_strategy = {};
  bool takes_turns = false;  // so the first seat moves first
  bool has_ties = false;     // that order decides
  bool is_turn_game = false; // so its tallies have shared wins, and the spread of its lengths
  bool scores_points = false;
  aim alone = aim::to_win;
  bool is_custom = false; // not built in
  code_version origin = {};

  std::string length_key;  // results have "mean_" and this
  std::string length_name; // at the start of a sentence
  std::string length_unit;
  std::vector<std::string> question_labels = {}; // of the numbers that a program is asked with

  /// "2 to 8 seats".
  std::string seat_range() const {
    return (fewest_seats < most_seats ? grouped(fewest_seats) + " to " : "") + counted(most_seats, "seat");
  }
};

} // namespace dicegame
