#pragma once

#include "games/pig/events.hpp"
#include "games/pig/rules.hpp"

namespace dicegame::pig {

/// Adds up the events of a game, as a spectator would.
struct scoreboard {
  scoreboard(const rules& game, std::size_t seats, std::size_t first_player)
      : scores(seats), mover(first_player) {
    for (std::size_t seat = 0; seat < seats; ++seat)
      scores[(mover + seat) % seats] = game.starting_score(seat);
  }

  void follow(const moved& made, const rules& game) {
    const outcome& rolled = game.outcomes[made.outcome];
    if (!made.held && rolled.kind == effect::score) {
      turn_total += rolled.points;
      return;
    }
    if (made.held) scores[mover] += turn_total;
    if (!made.held && rolled.kind == effect::wipe) scores[mover] = 0;
    turn_total = 0;
    mover = (mover + 1) % scores.size();
  }

  std::vector<int> scores; // of each player
  std::size_t mover;
  int turn_total = 0;
};

} // namespace dicegame::pig
