#pragma once

#include "games/turns/rules.hpp"

namespace dicegame::turns {

/// Plays random games, and looks for signs that the game does not keep the secrets that its author meant it
/// to. None of them is sure to be a bug. Returns a warning, with its remedy.
std::optional<std::string> doubt_about_secrets(const rules& game, std::size_t seats);

} // namespace dicegame::turns
