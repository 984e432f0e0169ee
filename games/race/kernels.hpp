// The throws, times and standings of many races at once, with vector instructions. All columns are padded.
#pragma once

#include "games/column.hpp"
#include "games/race/die.hpp"

#include <dicegame/dice.hpp>

#include <span>

namespace dicegame::race {

/// The winning numbers of whole groups of games, for a die with 16-bit words.
void draw_targets_of_small_die(std::uint64_t seed, const detail::die_shape& die, std::uint64_t first_group,
                               column<std::int32_t>& faces);

/// die::count_throws for a die with 16-bit words. `first_sides` is empty for a fair one.
void count_throws_of_small_die(std::uint64_t key, const detail::die_shape& die,
                               std::span<const std::uint32_t> first_sides, const targets& games,
                               column<std::uint32_t>& throws);

struct standings {
  column<std::uint32_t> best;   // the lowest score in each game
  column<std::uint32_t> leader; // a player who has it
  lane_list tied;               // the games in which several have it
};

/// `scores` has a column for each player.
void rank_scores(std::span<const column<std::uint32_t>> scores, std::size_t games, standings& ranked);

/// The clock's ticks that a player's first `throws` take in each of `size` games.
void add_up_ticks(std::uint64_t clock_key, std::uint32_t player, const std::uint64_t* games,
                  const std::uint64_t* throws, std::size_t size, std::uint64_t* ticks);

} // namespace dicegame::race
