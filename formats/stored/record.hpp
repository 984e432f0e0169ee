// A narrated game as JSON Lines. docs/reports.md describes the format.
#pragma once

#include "formats/results.hpp"

#include <filesystem>
#include <functional>

namespace dicegame::formats {

/// Each of these is one whole line. A record is the header, then events and messages as they happened.
std::string record_header(const plan& planned, const match& game, std::uint64_t game_number,
                          const std::string& command);
std::string record_line(const game_event& event);
std::string record_line(const traced_message& message);
std::string record_line(const match& game, const forfeit& why); // ends the record

enum class replayed { finished, quit, unfinished, forfeit };

/// Gives a stored game its code, if that is at hand. Without it the moves cannot be checked. Throws
/// bad_input.
using code_finder = std::function<void(match& stored)>;

/// Narrates a record again, and checks every move against the rules. For a record that is damaged or cut off
/// it throws bad_input with the line, after narrating what came before.
replayed replay(std::string_view record, const std::string& file_name, const sink& out,
                const code_finder& find_code = {});

/// A record's header.
struct recorded_game {
  std::string title;
  std::string scenario;
  std::string command;
  std::uint64_t seed = 0; // the scenario's; a tournament's match has one of its own
  std::uint64_t matches = 1;
  std::uint64_t number = 0;
  match game; // its players have a strategy, a pace and a node, but no code
};

struct record_listener {
  std::function<void(const recorded_game&)> on_header;
  std::function<void(const game_event&)> on_event;
  std::function<void(const traced_message&)> on_message;
  std::function<void(const forfeit&)> on_forfeit;
  code_finder find_code = {};
};

/// Passes on each line once it has been checked. Throws bad_input with the file and the line.
replayed read_record(std::string_view record, const std::string& file_name, const record_listener& listener);

/// For a game's rerun: throws bad_input, and says what the rules give, unless the two are the same.
void require_same(const game_event& recorded, const game_event& by_the_rules);

} // namespace dicegame::formats
