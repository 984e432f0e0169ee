#pragma once

#include "actors/turns/rules_code.hpp"
#include "games/turns/batch.hpp"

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

  /// Makes the `chosen` moves, and plays on to the next questions. False if all the games were over.
  bool advance() {
    if (batch_->done()) return false;
    code_.run([&] { batch_->advance(chosen); });
    return true;
  }

  std::shared_ptr<const detail::turn_questions> questions(std::size_t player) const {
    return batch_->questions(player);
  }

  std::vector<turns::answers> chosen; // by player

private:
  rules_code code_;
  std::optional<turns::batch> batch_;
};

} // namespace dicegame::actors
