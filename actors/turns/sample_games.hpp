#pragma once

#include "actors/turns/rules_code.hpp"
#include "games/turns/batch.hpp"
#include "games/turns/free_players.hpp"

namespace dicegame::actors {

/// Games that count for nothing, and are played only to find realistic questions for a player. Everything
/// throws rules_failure.
class sample_games {
public:
  sample_games(const shared_table& table, std::uint64_t games, std::size_t lanes)
      : chosen(table->game->players.size()), code_(table) {
    code_.run([&] {
      batch_.emplace(*table->game, code_.rules(), lanes, code_.progress()).start({0, games});
    });
  }

  /// Makes the `chosen` moves, plays on to the next questions, and chooses their answers at random. False if
  /// all the games were over.
  bool advance() {
    if (batch_->done()) return false;
    code_.run([&] { batch_->advance(chosen); });
    for (std::size_t player = 0; player < chosen.size(); ++player)
      turns::choose_at_random({player}, *questions(player), chosen[player]);
    return true;
  }

  std::shared_ptr<const detail::turn_questions> questions(std::size_t player) const {
    return batch_->questions(player);
  }

  std::vector<turns::answers> chosen; // by player; the caller may replace them

private:
  rules_code code_;
  std::optional<turns::batch> batch_;
};

} // namespace dicegame::actors
