// Matches and seats cross the network as TOML, so that a node checks them just as it would a file.
#pragma once

#include "config/scenario.hpp"

#include <dicegame/error.hpp>

#include <set>

namespace dicegame::config {

/// Without the players' names. It must have no player with `command`, `node` or `isolate`.
std::string write_match(const match& game);

/// The rules and one player's entry, without the seed. It must not be a player with `command`.
std::string write_seat(const match& game, std::size_t player);

struct seat {
  game_rules rules;
  std::shared_ptr<const player_settings> plays;
};

/// The peer's rules are not those of this node, which is no player's fault.
struct rules_differ : bad_input {
  using bad_input::bad_input;
};

/// Reads what peers send. It never runs a command, loads a file or reaches a node that they name: such keys
/// are errors. Reading is safe on any thread, and throws bad_input.
class peer_reader {
public:
  /// The [[player]] entries of `players_file` become strategies under their names, for seats alone.
  peer_reader(catalogue strategies, const std::optional<std::filesystem::path>& players_file);

  /// Reads every seat as one for `player`, a PLAYER of this machine's command line.
  static peer_reader of_guest(catalogue strategies, std::string player);

  match read_match(const std::string& text) const;
  seat read_seat(const std::string& text, std::size_t seats) const;

  /// What can be seated here, for with_offers.
  std::string offers() const;

private:
  struct state;
  std::shared_ptr<const state> state_;
};

/// Throws bad_input if the node has a game of that name with other code.
void require_same_rules(const game_rules& rules, const std::string& node, const std::string& offers);

/// One for each strategy that is seated at `node`, was compiled from source here, and has other code there.
/// That is no error, since a node may have a strategy of its own under that name.
std::set<std::string> seat_warnings(const plan& as_read, const std::string& node, const std::string& offers);

/// Fills in `pure` and the default options of the players at `node` whose strategy only that node knows.
plan with_offers(plan planned, const std::string& node, const std::string& offers);

} // namespace dicegame::config
