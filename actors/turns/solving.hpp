// A turn game's table as a problem for the solver. Everything here blocks, and throws forfeit or bad_input.
#pragma once

#include "actors/turns/solutions.hpp"

namespace dicegame::actors {

/// Every seat plays its best. There must be one team or two, and no secrets.
turns::solved_game solve_perfect_play(const shared_table& table, std::optional<std::uint64_t> most_work = {});

/// The table's own players, when `first_player` starts, with the aim of `player` as the first objective. If
/// that is `best-response` and the game has no secrets, the solver picks its moves.
turns::problem as_played(const shared_table& table, int first_player, std::optional<int> player = {});
turns::solved_game solve_as_played(const shared_table& table, int first_player, int player);

// The rest is for games with secrets. They are solved from their start, even for games that go on from a
// later position, since that position is no common knowledge.

/// Perfect play at one seat or two.
shared_mix perfect_mix(const shared_table& table, std::optional<std::uint64_t> most_work = {});
/// The moves of `optimal` or `best-response`, when `first_player` starts.
shared_mix mix_of(const seat_setup& player, int first_player);
/// At two seats: how much more than the game's value a best response gets against that player, in the mean
/// over the seats that it takes.
turns::bounds exploitability_of(const seat_setup& player, std::optional<std::uint64_t> most_work = {});

} // namespace dicegame::actors
