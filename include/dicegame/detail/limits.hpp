// The limits that a game's own code is compiled with. docs/limits.md lists them for users.
#pragma once

#include <cstddef>

namespace dicegame::limits {

inline constexpr int turn_game_seats = 12; // so that the shares of a win are whole numbers within 64 bits
inline constexpr std::size_t state_bytes = 256;
inline constexpr std::size_t move_bytes = 32;
inline constexpr std::size_t legal_moves = 1'024;
inline constexpr int dice_in_step = 100;
inline constexpr int pool_dice = 15; // with the next, a pool fits in 64 bits, and so does a throw of one
inline constexpr int pool_sides = 16;
inline constexpr std::size_t outcomes_of_throw = 1'000'000; // for the solver
inline constexpr int points = 1'000'000'000; // of one seat, above or below 0; also a payoff or a note

} // namespace dicegame::limits
