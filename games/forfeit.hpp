#pragma once

#include "base/foul.hpp"

namespace dicegame {

/// A player's loss of a whole match, for a foul. It is thrown, sent and stored. Its texts may hold any bytes.
struct forfeit : std::exception {
  forfeit() = default;
  forfeit(int offender, std::string reason, std::string asked = {}, std::string error_tail = {})
      : player(offender), cause(std::move(reason)), question(std::move(asked)),
        standard_error(std::move(error_tail)) {}
  forfeit(int offender, const foul& made)
      : forfeit(offender, made.what(), made.question.line, made.standard_error) {
    question_game = made.question.game;
  }

  const char* what() const noexcept override { return cause.c_str(); }

  int player = 0;
  std::string cause;
  std::string question;
  std::string standard_error;
  std::optional<std::uint64_t> question_game;
  std::optional<std::uint64_t> replay_game; // the same game, if `--game-number` would show the foul again
};

} // namespace dicegame
