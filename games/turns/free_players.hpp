// The players that every turn game gets. Their draws depend on the key, the game and the step alone.
#pragma once

#include "games/turns/position.hpp"

namespace dicegame::turns {

void choose_at_random(std::uint64_t key, const detail::turn_questions& asked,
                      std::vector<detail::move_index>& chosen);

struct monte_carlo {
  const table_rules& rules;
  std::uint64_t key;
  int rollouts;
  std::uint32_t most_steps;

  /// Throws what the rules throw.
  detail::move_index best_move(const detail::turn_questions& asked, std::size_t index,
                               detail::rules_progress& progress) const;
};

} // namespace dicegame::turns
