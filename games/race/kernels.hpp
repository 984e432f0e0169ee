// The throws, times and standings of many races at once, with vector instructions. All columns are padded.
#pragma once

#include "games/column.hpp"
#include "games/race/die.hpp"

#include <dicegame/dice.hpp>

#include <algorithm>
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
  column<std::uint32_t> best;   // the lowest score so far in each game
  column<std::uint32_t> leader; // a player who has it
  lane_list level;              // the games in which the last player equalled it
};

/// Takes in one more player's scores.
void rank_scores(std::uint32_t player, const std::uint32_t* scores, std::size_t games, standings& ranked);

/// Each lane is one player's way to the target in one game.
struct finishes {
  column<std::uint64_t> game;
  column<std::uint32_t> player;
  column<std::uint32_t> throws;
  column<std::uint64_t> ticks; // that they take on the clock

  void make_room(std::size_t lanes) {
    for (auto* each : {&game, &ticks}) each->resize(std::max(each->size(), padded(lanes)), 0);
    for (auto* each : {&player, &throws}) each->resize(game.size(), 0);
  }
};

void add_up_ticks(std::uint64_t clock_key, finishes& timed, std::size_t size);

} // namespace dicegame::race
