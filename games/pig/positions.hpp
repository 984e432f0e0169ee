#pragma once

#include "games/column.hpp"

#include <dicegame/position.hpp>

#include <cstdint>
#include <span>

namespace dicegame::pig {

struct rules;

/// Many games in progress, as players see them. Scores are kept from the mover's side: its own first, then
/// the others' in the order that they move next.
class positions {
public:
  // A lane's mover is a player's number, plus one of these where that player has nothing to decide.
  static constexpr std::uint8_t player_bits = 0x0F;
  static constexpr std::uint8_t must_hold = 0x10;
  static constexpr std::uint8_t over = 0x20;
  static constexpr std::uint8_t abandoned = 0x60;

  positions(std::size_t seats, std::size_t capacity);

  std::size_t seats() const { return seats_; }
  std::size_t stride() const { return stride_; }

  std::uint8_t* mover() { return movers_.data(); }
  std::int16_t* turn_total() { return narrow_.data(); }
  std::int16_t* score(std::size_t from_mover) { return &narrow_[(1 + from_mover) * stride_]; }
  std::int16_t* best_other() { return score(best_other_column()); }
  const std::uint8_t* mover() const { return movers_.data(); }
  const std::int16_t* turn_total() const { return narrow_.data(); }
  const std::int16_t* score(std::size_t from_mover) const { return &narrow_[(1 + from_mover) * stride_]; }
  const std::int16_t* best_other() const { return score(best_other_column()); }

  /// The decisions made so far in a lane's game.
  std::uint32_t decisions(std::size_t lane) const { return step - first_step[lane]; }

  position at(std::size_t lane, const rules& game) const;
  void copy_lane(std::size_t lane, const positions& from, std::size_t from_lane);

  /// Adds a lane, for which there must be room, in which `player` is to move.
  void add(std::uint64_t game_number, int player, const position& at);

  /// The lanes in which `player` must decide.
  lane_list asking(int player) const;

  /// A smaller batch of just these lanes.
  positions only(std::span<const std::uint32_t> lanes) const;

  std::size_t size = 0;
  column<std::uint64_t> game;
  column<std::uint32_t> first_step; // the table's `step` when the game began
  std::uint32_t step = 0;

private:
  // At two seats the best other score is the only one, and needs no column of its own.
  std::size_t best_other_column() const { return seats_ == 2 ? 1 : seats_; }
  std::size_t narrow_columns() const { return 2 + best_other_column(); }

  std::size_t seats_;
  std::size_t stride_;
  column<std::uint8_t> movers_;
  column<std::int16_t> narrow_;
};

/// A lowest turn total for each of 16 bands of the mover's score. So few fit in one register.
struct turn_floors {
  alignas(16) std::array<std::uint8_t, 16> lowest{};
  int band_shift = 0;
};

/// Columns whose distance is a multiple of 4 KiB would compete for the same few cache lines.
constexpr std::size_t skewed_stride(std::size_t lanes) {
  return padded(lanes) | lane_group;
}

} // namespace dicegame::pig
