// Two ways to have games refereed outside a study.
#pragma once

#include "actors/setup.hpp"

namespace dicegame::actors {

/// Spawns a referee for just those games. `on_end` is called on any thread, once its players have left.
void play_range(const shared_table& table, game_range games, std::function<void(match_result)> on_end);

/// Owns a referee, and waits for each of its answers. So keep it off the workers and the supervising thread.
/// Everything throws forfeit or rules_failure.
class blocking_owner {
public:
  explicit blocking_owner(const shared_table& table);
  ~blocking_owner();

  tally play(game_range games);

  /// Lets the players go, and waits until they have.
  void close();

private:
  struct handles;
  std::unique_ptr<handles> handles_;
};

} // namespace dicegame::actors
