// A scenario without its sweep: one set of rules, and the players.
#pragma once

#include "config/players.hpp"

namespace dicegame::config {

struct lineup {
  std::string title;
  std::optional<std::uint64_t> seed;
  std::uint64_t games = 1;
  seating order = seating::fixed;
  std::optional<game_rules> rules; // none only after an error
  std::vector<group> groups;
  std::size_t players = 0;
  std::size_t seats = 0; // in each match; 0 only after an error
  bool is_tournament = false;
  bool is_one_game = true;
};

/// Checks `tree`, and respells it in the canonical way.
lineup read_lineup(value& tree, const context& given, problems& errors);

/// The keys of [game]. Nothing if its kind is unknown.
std::optional<game_rules> read_game(fields& game);

/// The default rules of the game that `kind` names.
std::optional<game_rules> read_kind(fields& game);

/// Adds the strategies of the tree's `plugins` to those of `given`, if that is allowed.
void load_plugins(value& tree, context& given, problems& errors);

} // namespace dicegame::config
