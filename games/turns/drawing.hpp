// The engine's side of a `drawing`.
#pragma once

#include "games/turns/scene.hpp"

#include <dicegame/detail/turn_game.hpp>

struct dicegame::detail::drawing_contents {
  static std::span<const std::string> names(const drawing& out) { return out.names_; }
  static std::span<const scoring> scored(const drawing& out) { return out.scored_; }
  static std::span<const drawn_part> parts(const drawing& out) { return out.parts_; }
};

namespace dicegame::turns {

/// Nothing if the game draws nothing. `names` are by seat, and `first_player` is the player in seat 0. Throws
/// what the rules throw.
std::optional<board> draw_board(const detail::turn_game& game, const std::byte* state,
                                std::span<const std::string> names, std::span<const detail::scoring> scored,
                                int first_player);

} // namespace dicegame::turns
