// The [[player]] entries: who plays, and under what names.
#pragma once

#include "config/context.hpp"
#include "config/toml/key_reader.hpp"
#include "games/match.hpp"

namespace dicegame::config {

/// Players who play alike. They are not listed one by one until a match needs them, so that checking a
/// sweep takes no longer for a crowd.
struct group {
  std::string name;                // of its one player, or what comes before their numbers
  std::optional<int> first_number; // if they have numbers
  int count = 1;
  std::shared_ptr<player_settings> plays;
  const value* entry = nullptr; // in the tree that was read

  std::string name_of(int member) const;

  /// Which member has that name, in any spelling.
  std::optional<int> member_named(std::string_view wanted) const;
};

/// One group, or with `each` one for each file. `seated` players come before them. If the game is unknown,
/// only the names are read.
std::vector<group> read_entry(value& entry, const std::optional<game_rules>& rules, std::size_t seated,
                              const context& given, error_list& errors);

/// Gives each program whose file is in a folder of its own the other sources there.
void find_own_sources(std::vector<group>& groups, const context& given);

void refuse_repeated_names(const std::vector<group>& groups, error_list& errors);

std::vector<player> players_of(const std::vector<group>& groups);

/// "Honest 12" gives "Honest" and 12.
std::pair<std::string_view, std::optional<int>> without_number(std::string_view name);

} // namespace dicegame::config
