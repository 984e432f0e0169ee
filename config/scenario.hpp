// TOML in, a checked scenario out. Whatever reads throws bad_input with every error, one on each line.
#pragma once

#include "base/value.hpp"
#include "games/catalogue.hpp"
#include "games/match.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace dicegame::config {

/// A scenario as it was written, not yet checked.
struct source {
  value tree;
  std::filesystem::path folder; // absolute; its paths are relative to this
};

/// `-` is standard input.
source load_file(const std::filesystem::path& file);
source load_text(std::string bytes, const std::string& name, const std::filesystem::path& folder);

/// What `dicegame -n PLAYERS` and `dicegame play KIND PLAYER...` stand for.
source race_of(const std::optional<std::string>& players);
source game_among(const std::string& kind, const std::vector<std::string>& players);

/// The rules of a record, with those PLAYERs, or if there are none with its own.
source table_of(const match& recorded, const std::vector<std::string>& players);

/// Makes the games of a sound scenario go on from that history, and with that seed unless it has its own.
void start_from(source& written, value history, std::uint64_t seed);

enum class purpose { one_game, study, odds, review, hosting };

/// The players of a command, given those that it names. Without any there are two, or one. They are perfect
/// for odds, guests for hosting, and otherwise the game's own strategy, with a human in one game.
std::vector<std::string> players_for(const std::string& kind, std::vector<std::string> named,
                                     const catalogue& known, purpose wanted);

/// A value from a flag, which beats the file's.
struct setting {
  std::string path;
  std::string text; // TOML, or else a bare word
  std::string flag; // named in errors: "--set", "--goal"
};

struct reading {
  std::vector<setting> settings;
  bool allow_custom_code = true;
  bool takes_guests = false;
  std::optional<std::string> delay = {}; // of --delay, which becomes a setting if it `times_throws`
};

struct checked_scenario {
  std::optional<std::uint64_t> seed;
  /// What a checkpoint of version 1 knows it by: all but its title, seed, games, and where players sit.
  std::string identity;
  std::vector<std::string> nodes; // that seat a player, each once
  bool isolates = false;          // some player has `isolate`
  bool has_programs = false;
  std::vector<std::filesystem::path> files; // its plug-ins, and whatever its commands may name
  std::vector<player> sandboxed = {};
  bool has_unguarded_class = false;       // an entry has `each`, and does not say whether it has a sandbox
  std::vector<std::string> warnings = {}; // of submissions that no `each` matches
  std::function<plan(std::uint64_t seed)> plan_with;

  /// The id that `--match` means by a number or by names. Throws bad_input.
  std::function<std::uint64_t(const std::string& wanted)> find_match;

  /// Its seats for guests, each by the name that the scenario gives it, or "".
  std::vector<std::string> guest_seats = {};
  std::vector<std::string> names_beside_guests = {};
  /// The same scenario with a guest's name for each of those seats, or "" to leave it out. Throws bad_input.
  std::function<checked_scenario(const std::vector<std::string>& names)> with_guests = {};
};

/// Loads the scenario's plug-ins into `strategies`, and checks every match that it could give.
checked_scenario read(source written, catalogue& strategies, const reading& how);

/// A player of a built-in strategy, with its default options.
player_settings usual_settings_of(const std::string& strategy, const game_rules& rules,
                                  const catalogue& known);

/// The game's own rule of thumb, or else `random`. Null for the race, which has no moves.
std::shared_ptr<const player_settings> stand_in_for(const game_rules& rules, const catalogue& known);

/// Throws bad_input if one game of it would be too long to narrate.
void require_narratable(const match& game);

/// Whether it is a race by arrival under a schedule, in which a `delay` is part of the scenario.
bool times_throws(const match& game);

/// Whether a player has a `pace` that only a delay would give any effect. A study with one is refused.
bool has_idle_pace(const match& game);

/// Gives a stored turn game its code. False if that is not at hand. Throws bad_input if it does not fit.
bool find_code(match& stored, const catalogue& known);

/// Gives a stored match the rules that its [game] table says, as far as they are known. Throws bad_input.
void read_stored_rules(match& stored, value table, const catalogue& known);

/// A commented scenario or plug-in to start from. Throws bad_input, with the choice, for an unknown kind.
std::string starter(const std::string& kind);

// The build makes these from examples/starters/.
extern const char* const game_starter;
extern const char* const python_game_starter;
extern const char* const strategy_starter;
extern const char* const actor_starter;

} // namespace dicegame::config
