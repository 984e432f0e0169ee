// What each kind of rules adds to scenarios, in a file of its own.
//
//   read_rules         the keys of [game]
//   read_player_keys   the keys of a [[player]] that only this game has
//   fit_players        checks the players against the rules, and completes what depends on both
//   check_narratable   throws bad_input if one game would be too long to tell
#pragma once

#include "config/rules_and_players.hpp"
#include "config/toml/key_reader.hpp"
#include "games/catalogue.hpp"
#include "games/match.hpp"

namespace dicegame::config {

void read_rules(race::rules& game, key_reader& keys);
void read_player_keys(const race::rules& game, key_reader& entry, player_settings& plays);
void fit_players(const race::rules& game, key_reader& keys, const rules_and_players& all);
void check_narratable(const race::rules& game, const std::vector<player>& players);

void read_rules(pig::rules& game, key_reader& keys);
void read_player_keys(const pig::rules& game, key_reader& entry, player_settings& plays);
void fit_players(const pig::rules& game, key_reader& keys, const rules_and_players& all);
void check_narratable(const pig::rules& game, const std::vector<player>& players);

void read_rules(turns::rules& game, key_reader& keys);
void read_player_keys(const turns::rules& game, key_reader& entry, player_settings& plays);
void fit_players(turns::rules& game, key_reader& keys, const rules_and_players& all);
void check_narratable(const turns::rules& game, const std::vector<player>& players);

/// True for rules from a stored file that only name their game, until `find_code` has found it.
bool lacks_code(const game_rules& rules);

/// For `optimal` and `best-response`, with the `reason` if the rules cannot be solved.
void check_solved_player(key_reader& keys, const group& solved, const rules_and_players& all,
                         std::optional<std::string> reason);

// Remedies for keys that exist, but not where they were written. Each is empty for any other key.
std::string home_of_top_key(const catalogue& known, std::string_view key);
std::string home_of_game_key(const catalogue& known, std::string_view key);
std::string home_of_player_key(const catalogue& known, std::string_view key, const player_settings& plays);

} // namespace dicegame::config
