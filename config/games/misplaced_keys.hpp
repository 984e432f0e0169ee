// Remedies for keys that exist, but not where they were written. Each is empty for any other key.
#pragma once

#include "games/catalogue.hpp"
#include "games/match.hpp"

namespace dicegame::config {

std::string home_of_top_key(const catalogue& known, std::string_view key);
std::string home_of_game_key(const catalogue& known, std::string_view key);
std::string home_of_player_key(const catalogue& known, std::string_view key, const player_settings& plays);

} // namespace dicegame::config
