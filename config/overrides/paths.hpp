// The PATH of a setting or a sweep: games, game.goal, player.NAME.threshold, game.outcome.LABEL.weight.
#pragma once

#include "config/context.hpp"
#include "config/toml/error_list.hpp"

#include <optional>
#include <string>
#include <vector>

namespace dicegame::config {

/// The keys of a tree that a path means.
struct target {
  std::vector<std::string> list; // the keys that lead to a list of tables, if the path goes through one
  std::string name;              // that picked from that list
  std::vector<std::size_t> picked;
  std::vector<std::string> keys; // from each table picked, or else from the top

  bool is_of_players() const;
};

/// If the path names one player of an entry with `count` or `each`, that entry becomes one for each player.
/// Targets that were found before it no longer hold. Throws bad_input if that makes too large a scenario.
void single_out(value& tree, const std::string& path, context& given);

/// The key of `change` is a path, and its content is what is to go there.
std::optional<target> find_target(value& tree, const member& change, const context& given,
                                  error_list& errors);

/// The tables that the target's keys start from.
std::vector<value*> tables_at(value& tree, const target& at);

/// One for each of those tables: null where the key is absent.
std::vector<value*> values_at(value& tree, const target& at);

/// A key that is new counts as written at `where`.
void assign(value& tree, const target& at, const value& content, const place& where);

/// The path, with its keys as the tree spells them.
std::string spelled(value& tree, const target& at);

} // namespace dicegame::config
