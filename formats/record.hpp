// A narrated game as JSON Lines. docs/reports.md describes the format.
#pragma once

#include "formats/results.hpp"

#include <filesystem>

namespace dicegame::formats {

/// Each of these is one whole line. A record is the header, then events and messages as they happened.
std::string record_header(const plan& planned, const match& game, std::uint64_t game_number,
                          const std::string& command);
std::string record_line(const game_event& event);
std::string record_line(const traced_message& message);
std::string record_line(const match& game, const fault& forfeit); // ends the record

enum class replayed { finished, quit, unfinished, forfeit };

/// Narrates a record again, and checks every move against the rules. For a record that is damaged or cut off
/// it throws bad_input with the line, after narrating what came before.
replayed replay(std::string_view record, const std::string& file_name, const sink& out);

} // namespace dicegame::formats
