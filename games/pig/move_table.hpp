#pragma once

#include "games/pig/policy.hpp"
#include "games/pig/positions.hpp"

#include <memory>

namespace dicegame::pig {

/// A policy, arranged for answering a batch quickly. It must leave nothing to chance, and be for two seats.
class move_table {
public:
  explicit move_table(std::shared_ptr<const policy> moves);

  /// A column of padded(games.size) with the move wherever `player` is asked.
  column<move> look_up(const positions& games, int player) const;

  const std::shared_ptr<const policy>& moves() const { return moves_; }
  std::size_t bytes() const { return moves_->bytes() + first_holds_.size() * sizeof(stretch); }

private:
  /// The first turn totals at which a row holds.
  struct stretch {
    std::int16_t from;
    std::int16_t until;
  };

  std::shared_ptr<const policy> moves_;
  std::vector<stretch> first_holds_;
  turn_floors lowest_holds_;
};

} // namespace dicegame::pig
