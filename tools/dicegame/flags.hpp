// The command line, as it was typed, and its help.
#pragma once

#include "config/scenario.hpp"

#include <optional>
#include <string>
#include <vector>

namespace dicegame::cli {

enum class command {
  race,
  pig,
  play,
  run,
  host,
  join,
  odds,
  review,
  check,
  init,
  list,
  replay,
  report,
  node,
  keys,
  cache
};

struct flags {
  using text = std::optional<std::string>;
  using texts = std::vector<std::string>;

  command chosen = command::race;
  texts arguments; // files, or a game and its players

  // What to play.
  text players, sides, goal, order, games, seed, precision, match, game_number, player, from, schedule;
  texts sets, plugins;
  bool no_custom_code = false;
  bool until_clear = false;

  // How to play it.
  text threads, memory, batch, instruction_set, delay, tls, checkpoint;
  texts nodes;
  bool exact = false;
  bool hints = false;
  bool estimate = false;
  bool try_players = false;
  bool through_actors = false;
  bool clear = false;

  // What to show.
  text format, table, policy, record, records, report, logs, aliases;
  bool is_public = false;
  bool bom = false;
  bool quiet = false;
  bool trace = false;

  // A node's, a host's and a guest's.
  text listen, players_file, url, name;
};

/// Nothing if it has only printed the help or the version. Throws bad_input.
std::optional<flags> parse_flags(const std::vector<std::string>& typed);

struct flag_help {
  std::string name;
  std::string value;
  std::string help;
};

std::optional<command> command_named(const std::string& name);

/// "dicegame run".
std::string invocation(command chosen);

/// Throws bad_input if the command cannot take these.
void require_arguments(command chosen, const std::vector<std::string>& arguments);

/// What a newcomer needs first: the commands, and a few flags.
void print_overview();
void print_help(command chosen, const std::vector<flag_help>& flags);

} // namespace dicegame::cli
