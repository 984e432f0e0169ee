// Flags beat the file: their values go into its tree before that is checked.
#pragma once

#include "config/context.hpp"
#include "config/scenario.hpp"
#include "config/toml/error_list.hpp"

namespace dicegame::config {

class set_flags {
public:
  explicit set_flags(const std::vector<setting>& flags);

  /// Comes first, because it may change the game and the plug-ins, on which the players depend.
  void apply_to_all_but_players(value& tree, context& given, error_list& errors) const;
  void apply_to_players(value& tree, context& given, error_list& errors) const;

  /// What `sweep.PATH` gave, under the key PATH.
  value::table swept() const;

  bool gave(const value& item) const;
  bool gave_part_of(const value& item) const;

private:
  void apply(const member& flag, value& tree, context& given, error_list& errors) const;

  value::table flags_; // by path
};

} // namespace dicegame::config
