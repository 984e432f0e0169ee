// Puts questions to one of your players, through the real actors, from any test framework.
#pragma once

#include <dicegame/error.hpp>
#include <dicegame/strategy.hpp>

#include <memory>
#include <string>
#include <vector>

namespace dicegame::testing {

/// Whatever would forfeit a match throws run_failure with the cause.
class seated_player {
public:
  /// `keys` are more lines of its [[player]] entry, such as "threshold = 25". Throws bad_input.
  seated_player(const registry& players, const std::string& game, const std::string& strategy,
                const std::string& keys = "");
  ~seated_player();
  seated_player(const seated_player&) = delete;
  seated_player& operator=(const seated_player&) = delete;

  /// Pig to 100 at two seats.
  pig::move move_at(int turn_total, int own_score, int other_score);

  /// The race with six sides: every face that it throws, the last being `target`.
  std::vector<int> throws_for(int target);

  /// Tells it how the game ended, if it asked to hear. Later questions are about the next game.
  void end_game(bool won);

private:
  struct table;
  std::unique_ptr<table> table_;
};

} // namespace dicegame::testing
