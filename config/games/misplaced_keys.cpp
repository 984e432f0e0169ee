#include "config/games/each_game.hpp"

#include "base/text.hpp"
#include "config/players/program_keys.hpp"
#include "config/rules_and_players.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicegame::config {
namespace {

// Each game tells its keys by asking an empty table for them.
std::string only_for_game(const catalogue& known, std::string_view key, auto ask) {
  std::vector<std::string> kinds;
  for (game_rules game : known.games()) {
    value empty;
    error_list ignored;
    key_reader keys{empty, ignored};
    std::visit([&](auto& rules) { ask(rules, keys); }, game);
    if (std::ranges::any_of(keys.known_keys(), std::bind_front(same_key, key)))
      kinds.push_back(in_quotes(facts_of(game).kind));
  }
  return kinds.empty() ? ""
                       : fmt::format("it applies only when kind = {}, so remove it", listed(kinds, "or"));
}

std::string only_for_game_with_rule(const catalogue& known, std::string_view key) {
  return only_for_game(known, key, [](auto& game, key_reader& keys) { read_rules(game, keys); });
}

std::string at_the_top(std::string_view key) {
  for (const char* top : top_level_settings)
    if (same_key(key, top)) return "it belongs at the top of the file, above every [table]";
  return "";
}

} // namespace

std::string home_of_top_key(const catalogue& known, std::string_view key) {
  if (same_key(key, "table_size")) return "it belongs in [tournament], as tournament.table_size";
  if (!same_key(key, "kind") && only_for_game_with_rule(known, key).empty()) return "";
  return fmt::format("it belongs in [game], as game.{}", key);
}

std::string home_of_game_key(const catalogue& known, std::string_view key) {
  const std::string home = only_for_game_with_rule(known, key);
  return home.empty() ? at_the_top(key) : home;
}

std::string home_of_player_key(const catalogue& known, std::string_view key, const player_settings& plays) {
  const auto ask_player_keys = [](const auto& game, key_reader& keys) {
    player_settings takes_most{.command = program{}};
    read_player_keys(game, keys, takes_most);
  };
  for (const std::string& home :
       {only_for_game(known, key, ask_player_keys), at_the_top(key), home_of_top_key(known, key)})
    if (!home.empty()) return home;
  if (same_key(key, "options"))
    return "only programs have that table, so write each option as a key of the player";
  if (plays.command) return "";
  if (std::ranges::any_of(keys_of_running, std::bind_front(same_key, key)))
    return R"(it is for a player with a command, or with function = "NAME" and no strategy)";
  for (const catalogue::entry& each : known.entries())
    for (const detail::option& option : each->options)
      if (same_key(option.name, key))
        return fmt::format("it is an option of {} in {}, so choose that strategy or remove it",
                           in_quotes(each->name), each->game);
  return "";
}

} // namespace dicegame::config
