// What a node can seat beside the built-in strategies, and how it says so.
#pragma once

#include "config/context.hpp"
#include "games/match.hpp"

namespace dicegame::config {

/// An entry of a node's --players file, as a strategy for one game.
struct offer {
  std::string game;
  std::string name;
  player_settings plays;
};

/// Also loads the file's plug-ins. A file without [game] offers each entry to every game that it suits.
/// Throws bad_input.
std::vector<offer> read_players_file(const std::filesystem::path& file, catalogue& strategies);

/// Why a node cannot play a game of which it has another version.
std::string other_rules(const std::string& kind);

/// What to tell of a node that has another version of a strategy.
std::string other_strategy(const std::string& name);

std::string write_offers(const catalogue& strategies, const std::vector<offer>& entries);

} // namespace dicegame::config
