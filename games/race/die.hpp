#pragma once

#include "games/column.hpp"

#include <dicegame/dice.hpp>

#include <cstdint>
#include <vector>

namespace dicegame::race {

/// The winning numbers of consecutive games.
struct targets {
  std::uint64_t first_game = 0;
  std::size_t size = 0;
  column<std::int32_t> faces; // padded
};

/// A game takes only one roll of the referee's fair die, so this many in a row share its dice. Seeds depend
/// on it.
inline constexpr std::size_t games_sharing_dice = 16;

targets draw_targets(std::uint64_t seed, int sides, std::uint64_t first_game, std::size_t games);

/// A player's die. A loaded one is a fair die with a side for each unit of weight.
class die {
public:
  /// No weights make it fair.
  die(int sides, const std::vector<int>& weights);

  int roll(dice& source) const;

  /// For each game, the throws that dice(key, game) take to show its target. The column is padded with 1.
  column<std::uint32_t> count_throws(std::uint64_t key, const targets& games) const;

private:
  /// The first side, counted from 0, that shows `face`.
  std::uint32_t first_side(int face) const {
    return first_sides_.empty() ? face - 1 : first_sides_[face - 1];
  }

  std::vector<std::uint32_t> first_sides_; // and the total weight at the end
  detail::die_shape shape_;
};

} // namespace dicegame::race
