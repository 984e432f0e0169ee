// A turn game's table as a problem for the solver. Everything here blocks, and throws forfeit or bad_input.
#pragma once

#include "actors/setup.hpp"
#include "games/turns/exact/advisor.hpp"

namespace dicegame::actors {

/// Every seat plays its best. There must be one team or two.
turns::solved_game solve_perfect_play(const shared_table& table, std::optional<std::uint64_t> most_work = {});

/// The table's own players, when `first_player` starts, with the aim of `player` as the first objective. If
/// that is `best-response`, it does its best against the others.
turns::problem as_played(const shared_table& table, int first_player, std::optional<int> player = {});
turns::solved_game solve_as_played(const shared_table& table, int first_player, int player);

/// The moves of `optimal` or `best-response`, in each seat that it takes.
class solved_moves {
public:
  explicit solved_moves(const seat_setup& player);

  std::vector<detail::move_index> answer(const detail::turn_questions& asked);

private:
  std::map<int, turns::advisor> advisors_; // by seat; one of perfect play serves both
};

} // namespace dicegame::actors
