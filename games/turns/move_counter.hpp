#pragma once

#include "games/tally.hpp"
#include "games/turns/position.hpp"

#include <unordered_map>

namespace dicegame::turns {

/// Counts how often each player is offered each move, and chooses it. A move is known by its name.
class move_counter {
public:
  move_counter(const table_rules& rules, std::size_t lanes) : rules_(rules), chosen_in_lane_(lanes) {}

  /// Throws what the rules throw.
  void count_answers(int player, const detail::turn_questions& asked,
                     std::span<const detail::move_index> chosen);
  /// `win_parts` is by player, and empty if the game is unfinished.
  void count_ending(std::uint32_t lane, std::span<const int> win_parts);

  /// What was counted since the last call. No game may be in play.
  std::map<measure, move_use> take();

private:
  using entry = std::pair<const measure, move_use>;

  entry& entry_for(int player, const std::byte* move);

  const table_rules& rules_;
  std::map<measure, move_use> uses_;
  /// By the bytes of a move and its player, since naming a move is slow.
  std::unordered_map<std::string, entry*> by_bytes_;
  std::vector<std::vector<entry*>> chosen_in_lane_; // each once
};

} // namespace dicegame::turns
