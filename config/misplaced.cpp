#include "config/misplaced.hpp"

#include "base/text.hpp"
#include "config/game_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicegame::config {
namespace {

struct owned_key {
  std::string key;
  const char* game;
};

// Each game tells its keys by asking an empty table for them.
template <class Ask>
std::vector<owned_key> keys_of_games(Ask ask) {
  std::vector<owned_key> owned;
  for_each_game([&](auto game) {
    value empty;
    problems ignored;
    fields keys{empty, ignored};
    ask(game, keys);
    for (const std::string& key : keys.known_keys()) owned.push_back({key, game.kind});
  });
  return owned;
}

const char* owner_in(const std::vector<owned_key>& owned, std::string_view key) {
  const auto found =
      std::ranges::find_if(owned, [&](const owned_key& each) { return same_key(each.key, key); });
  return found == owned.end() ? nullptr : found->game;
}

const char* game_with_rule(std::string_view key) {
  static const auto owned = keys_of_games([](auto& game, fields& keys) { read_rules(game, keys); });
  return owner_in(owned, key);
}

const char* game_with_player_key(std::string_view key) {
  static const auto owned = keys_of_games([](const auto& game, fields& keys) {
    contender takes_most{.command = program{}};
    read_player_keys(game, keys, takes_most);
  });
  return owner_in(owned, key);
}

std::string only_for(const char* game) {
  return game == nullptr ? "" : fmt::format("it applies only when kind = \"{}\", so remove it", game);
}

std::string at_the_top(std::string_view key) {
  for (const char* top : {"title", "seed", "games", "seating", "plugins"})
    if (same_key(key, top)) return "it belongs at the top of the file, above every [table]";
  return "";
}

} // namespace

std::string home_of_top_key(std::string_view key) {
  if (same_key(key, "table_size")) return "it belongs in [tournament], as tournament.table_size";
  if (!same_key(key, "kind") && game_with_rule(key) == nullptr) return "";
  return fmt::format("it belongs in [game], as game.{}", key);
}

std::string home_of_game_key(std::string_view key) {
  const char* const game = game_with_rule(key);
  return game != nullptr ? only_for(game) : at_the_top(key);
}

std::string home_of_player_key(std::string_view key, const contender& plays, const catalogue& strategies) {
  if (const char* game = game_with_player_key(key)) return only_for(game);
  for (const std::string& home : {at_the_top(key), home_of_top_key(key)})
    if (!home.empty()) return home;
  if (same_key(key, "options"))
    return "only programs have that table, so write each option as a key of the player";
  if (plays.command) return "";
  for (const catalogue::entry& each : strategies.entries())
    for (const detail::option& option : each->options)
      if (same_key(option.name, key))
        return fmt::format("it is an option of {} in {}, so choose that strategy or remove it",
                           in_quotes(each->name), each->game);
  return "";
}

} // namespace dicegame::config
