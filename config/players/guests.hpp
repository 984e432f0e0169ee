// The strategy `guest`: a seat for whoever joins a live table.
#pragma once

#include "config/rules_and_players.hpp"

namespace dicegame::config {

inline constexpr std::string_view guest_strategy = "guest";

void make_guest(key_reader& entry, player_settings& plays, const context& given);

/// Refuses what cannot go with guests.
void check_guests(key_reader& top, const rules_and_players& all, const context& given);

/// The seats for guests, each by the name that the scenario gives it, or "".
std::vector<std::string> guest_seats_of(const rules_and_players& all);

/// How many guests there are in each [[player]] of the tree that `all` was read from.
std::vector<int> guests_in_each_entry(const value& tree, const rules_and_players& all);

/// Gives each guest an entry of its own. `names` has one for each seat, or "" for a seat that stays empty.
value with_guests_named(value tree, const std::vector<int>& guests_in_entry,
                        const std::vector<std::string>& names);

/// On a guest's machine: its own PLAYER, on the clock of the host's `entry`.
group own_player_of_guest(const std::string& player, value& entry, const game_rules& rules,
                          const catalogue& known, error_list& errors);

} // namespace dicegame::config
