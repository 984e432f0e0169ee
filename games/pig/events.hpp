// What happens in a narrated game of Pig.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace dicegame::pig {

enum class typed_move { roll, hold, quit };

/// The win chance after each move.
struct hint {
  double roll = 0;
  double hold = 0;
};

/// A human's choice. It is answered with the number of a `move`.
struct prompt {
  int score = 0;
  int turn_total = 0;
  std::optional<hint> chances = {};
};

/// What a human saw and typed at one prompt.
struct dialogue {
  std::string hint;
  std::vector<std::string> typed; // every line, the refused ones too
};

struct moved {
  int player = 0;
  int score = 0; // this and the turn total are from before the move
  int turn_total = 0;
  bool held = false;
  std::uint32_t outcome = 0; // of a roll, as an index into the rules' outcomes
  dialogue human = {};
};

struct quit {
  int player = 0;
  int score = 0;
  int turn_total = 0;
  dialogue human = {};
};

struct ended {
  int winner = 0; // or ended_game::no_winner
};

using event = std::variant<moved, quit, ended>;

} // namespace dicegame::pig
