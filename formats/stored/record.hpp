// A narrated game as JSON Lines. docs/reports.md describes the format.
#pragma once

#include "formats/results.hpp"

#include <functional>

namespace dicegame::formats {

/// Each of these is one whole line. A record is the header, then events and messages as they happened.
std::string record_header(const plan& planned, const match& game, std::uint64_t game_number,
                          const std::string& command);
std::string record_line(const game_event& event);
std::string record_line(const traced_message& message);
std::string record_line(const match& game, const forfeit& why); // ends the record

enum class replayed { finished, quit, unfinished, forfeit };

/// A record's header.
struct recorded_game {
  std::string title;
  std::string scenario;
  std::string command;
  std::uint64_t seed = 0; // the scenario's; a tournament's match has one of its own
  std::uint64_t matches = 1;
  std::uint64_t number = 0;
  match game; // its players have a strategy, a pace and a node, but no code

  std::uint32_t humans = 0; // in Pig, a bit for each player

  // In the race: the weights of each kind of die, and each player's kind. A custom player has none.
  std::vector<std::vector<int>> dice = {};
  std::vector<std::optional<std::size_t>> die_of = {};

  int first_player() const {
    return static_cast<int>(dicegame::first_player(game.order, number, game.players.size()));
  }
};

/// Throws bad_input unless that event can happen next. It may fill in what only the rules know.
using event_check = std::function<void(game_event&)>;

/// Starts to check one record, which outlives the check. It may give the game its code. Throws bad_input.
using record_checker = std::function<event_check(recorded_game&)>;

struct record_listener {
  std::function<void(const recorded_game&)> on_header;
  std::function<void(const game_event&)> on_event;
  std::function<void(const traced_message&)> on_message;
  std::function<void(const forfeit&)> on_forfeit;
};

/// Passes on each line once it has been checked. Throws bad_input with the file and the line.
replayed read_record(std::string_view record, const std::string& file_name, const record_checker& checker,
                     const record_listener& listener);

/// Narrates a record again. For one that is damaged or cut off it throws bad_input with the line, after
/// narrating what came before.
replayed replay(std::string_view record, const std::string& file_name, const record_checker& checker,
                const sink& out);

} // namespace dicegame::formats
