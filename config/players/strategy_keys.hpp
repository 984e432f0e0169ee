// How a [[player]] entry plays: its strategy or program, its options, and where it sits.
#pragma once

#include "config/context.hpp"
#include "config/toml/key_reader.hpp"
#include "games/match.hpp"

namespace dicegame::config {

/// Reads every key that has not been asked for yet. After an error the result may have no `code`.
player_settings read_player_settings(key_reader& entry, const game_rules& rules, const context& given);

/// True if `key` suits only some players, and this is one of them.
bool takes_key(const player_settings& plays, std::string_view key);

/// Stands for a strategy's first option in `hold-at:20`, until the catalogue can tell which that is.
/// No path can name it, so no sweep loses track of its key when it is renamed.
inline constexpr const char* first_option_key = ".";

/// Gives each of a strategy's or a game's options its value, in both forms. False if one of them was wrong.
bool read_options(key_reader& keys, const std::vector<detail::option>& wanted, value& shown,
                  detail::option_values& chosen);

/// `pure`, for the games in which programs choose moves.
void read_purity(key_reader& entry, player_settings& plays);

/// Options that only their program or node understands, in order of key.
value free_options(const value& written, error_list& errors);

value to_value(const detail::option_value& option);

/// A plug-in on a node may have a `learned` of its own. This makes ours a strategy that only its node knows,
/// for when the entry has keys that ours lacks, or the node's offers show a plug-in.
void leave_to_node(player_settings& plays);

} // namespace dicegame::config
