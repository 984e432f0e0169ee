// What each game adds to scenarios. A new game declares its five overloads here, and defines them in a file
// of its own.
//
//   facts_about        see game_facts
//   read_rules         the keys of [game]
//   read_player_keys   the keys of a [[player]] that only this game has
//   fit_players        checks the players against the rules, and completes what depends on both
//   check_narratable   throws bad_input if one game would be too long to tell
#pragma once

#include "config/fields.hpp"
#include "config/lineup.hpp"

namespace dicegame::config {

struct game_facts {
  std::size_t most_seats;
  int first_player_number; // of unnamed players
  std::optional<std::string> default_strategy;
};

game_facts facts_about(const race::rules& game);
void read_rules(race::rules& game, fields& keys);
void read_player_keys(const race::rules& game, fields& entry, contender& plays);
void fit_players(const race::rules& game, fields& keys, const lineup& all);
void check_narratable(const race::rules& game, const std::vector<player>& players);

game_facts facts_about(const pig::rules& game);
void read_rules(pig::rules& game, fields& keys);
void read_player_keys(const pig::rules& game, fields& entry, contender& plays);
void fit_players(const pig::rules& game, fields& keys, const lineup& all);
void check_narratable(const pig::rules& game, const std::vector<player>& players);

inline game_facts facts_of(const game_rules& rules) {
  return std::visit([](const auto& game) { return facts_about(game); }, rules);
}

} // namespace dicegame::config
