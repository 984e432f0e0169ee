#include "games/catalogue.hpp"

#include "base/text.hpp"
#include "games/pig/rules.hpp"
#include "games/race/rules.hpp"

#include <dicegame/error.hpp>
#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

namespace dicegame {
namespace {

void check_option_names(const detail::strategy& strategy) {
  constexpr std::string_view player_keys[] = {"name",    "strategy", "count",   "pace",        "command",
                                              "each",    "pure",     "results", "time-budget", "timeout",
                                              "options", "node",     "isolate"};
  std::vector<std::string> taken(std::begin(player_keys), std::end(player_keys));
  for (const detail::option& each : strategy.options) {
    if (std::ranges::count(taken, keyword(each.name)) > 0)
      throw bad_input{fmt::format("the strategy {} cannot call an option {}: that key is taken; rename it",
                                  in_quotes(strategy.name), in_quotes(each.name))};
    taken.push_back(keyword(each.name));
  }
}

std::string why_not_loaded(const std::string& error) {
  constexpr std::string_view undefined = "undefined symbol: ";
  const std::size_t at = error.find(undefined);
  if (at == std::string::npos) return printable(error) + "; build it with dicegame_add_plugin in CMake";
  const std::string symbol = error.substr(at + undefined.size());
  return fmt::format("it has the undefined symbol {}; define it, or link the library that does",
                     printable(symbol.starts_with("_Z") ? demangled(symbol) : symbol));
}

} // namespace

catalogue::catalogue() : games_{race::rules{}, pig::rules{}} {
  registry players;
  race::add_built_in_strategies(players);
  pig::add_built_in_strategies(players);
  add(players);
  built_ins_ = entries_.size();
}

void catalogue::add_game(game_rules defaults) {
  if (const std::string& kind = facts_of(defaults).kind; find_game(kind) != nullptr)
    throw bad_input{fmt::format("there is a game {} already; give yours another name", in_quotes(kind))};
  games_.push_back(std::move(defaults));
}

const game_rules* catalogue::find_game(std::string_view kind) const {
  const auto found =
      std::ranges::find_if(games_, [&](const game_rules& each) { return facts_of(each).kind == kind; });
  return found != games_.end() ? &*found : nullptr;
}

void catalogue::add(const registry& players, const code_version& origin) {
  for (const detail::strategy& each : players.strategies_) {
    if (keyword(each.name).empty() || printable(each.name) != each.name)
      throw bad_input{
          fmt::format("a strategy cannot be called {}; give it a plain name", in_quotes(each.name))};
    if (find(each.game, each.name) != nullptr)
      throw bad_input{fmt::format("{} already has a strategy {}; register yours under another name",
                                  each.game, in_quotes(each.name))};
    check_option_names(each);
    origins_[entries_.emplace_back(std::make_shared<detail::strategy>(each)).get()] = origin;
  }
}

void catalogue::load_plugin(const std::filesystem::path& file) {
  const auto refuse = [&](const std::string& why) {
    return bad_input{fmt::format("cannot load the plug-in {}: {}", in_quotes(file.string()), why)};
  };
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(file, unknown))
    throw refuse("there is no such file; build it, or correct the path" + tilde_remark(file.string()));
  // Never closed: its code must outlive every actor.
  void* const plugin = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (plugin == nullptr) throw refuse(why_not_loaded(dlerror()));
  if (std::ranges::count(plugins_, plugin) > 0) return;

  const auto version = reinterpret_cast<const char* (*)()>(dlsym(plugin, "dicegame_plugin_version"));
  const auto add_players = reinterpret_cast<void (*)(registry&)>(dlsym(plugin, "dicegame_plugin_players"));
  if (version == nullptr) throw refuse("it has no DICEGAME_PLUGIN block; add one that registers its players");
  if (std::string_view{version()} != DICEGAME_VERSION || add_players == nullptr)
    throw refuse(fmt::format("it was built for dicegame {}, and this is {}; build it again",
                             printable(version()), DICEGAME_VERSION));
  try {
    registry players;
    add_players(players);
    add(players, {file, fingerprint_of_file(file)});
  } catch (const std::exception& problem) {
    throw refuse(printable(problem.what()));
  } catch (...) {
    throw refuse("its DICEGAME_PLUGIN block threw; correct it");
  }
  plugins_.push_back(plugin);
}

catalogue::entry catalogue::find(std::string_view game, std::string_view name) const {
  const std::string wanted = keyword(name);
  for (const entry& each : entries_)
    if (each->game == game && keyword(each->name) == wanted) return each;
  return nullptr;
}

bool catalogue::is_built_in(const detail::strategy& strategy) const {
  return std::any_of(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(built_ins_),
                     [&](const entry& each) { return each.get() == &strategy; });
}

} // namespace dicegame
