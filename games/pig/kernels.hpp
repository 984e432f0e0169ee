// The rules of Pig, applied to every lane of a batch with vector instructions.
#pragma once

#include "games/column.hpp"
#include "games/pig/positions.hpp"
#include "games/pig/rules.hpp"

#include <dicegame/dice.hpp>

#include <span>

namespace dicegame::pig {

/// An outcome table as the kernels throw it: a side for each unit of weight. If that is too many for 16 bits,
/// it has a side for each outcome, and is loaded when its words are drawn.
struct weighted_die {
  static constexpr std::int32_t busts = -1;
  static constexpr std::int32_t wipes = -2;

  explicit weighted_die(const outcome_table& outcomes);

  /// Its index in the table.
  std::size_t outcome_of(std::size_t unit_of_weight) const;
  bool is_loaded() const { return shape.word_bits > 16; }

  detail::die_shape shape;                   // of the weights
  std::vector<std::uint32_t> running_totals; // of the weights
  std::uint32_t sides;
  std::vector<std::int32_t> points; // of each side, or one of the two above
  bool classic = true; // the first side busts and each other scores its face: no look-up is needed
};

/// What only the referee knows of a batch.
struct hidden_columns {
  explicit hidden_columns(std::size_t capacity);

  std::size_t stride;
  column<std::uint16_t> dice; // the words of each game's current block, a column for each
  column<std::int16_t> turns; // since they were last moved to a wider column
};

/// Draws the next block of dice for every game. Games must have begun at a block's first step.
void draw_dice(std::uint64_t seed, const weighted_die& die, const positions& games, hidden_columns& hidden,
               std::size_t games_in_set = 1);

/// Plays one decision in every game. `moves` has each player's answer for every lane; only the mover's
/// counts.
void play_moves(const rules& game, const weighted_die& die, std::span<const move* const> moves,
                positions& games, hidden_columns& hidden);

/// Settles a player's chances of holding by its own seeded draw for each decision.
column<move> draw_moves(std::uint64_t key, const positions& games, const column<hold_chance>& chances,
                        std::size_t games_in_set = 1);

/// The lanes whose game is over.
void find_ended(const positions& games, lane_list& found);

/// The lanes in which `player` must decide, with a turn total at or above its floor.
void find_asked(const positions& games, int player, const turn_floors& floors, lane_list& found);

} // namespace dicegame::pig
