// The questions and answers of a program that plays Pig.
#pragma once

#include "formats/bot_lines.hpp"

#include <dicegame/position.hpp>

#include <optional>
#include <string>

namespace dicegame::formats {

/// Without a line end.
void append_pig_question(std::string& out, std::uint64_t game, const pig::position& at);

std::optional<pig::move> pig_move_in(std::string_view line);

/// Reads a Pig program's lines, in as many parts as they come in. Throws foul.
class move_reader {
public:
  /// Gives the move once its line has ended.
  std::optional<pig::move> take(std::string_view part, bool ends_line);

private:
  line_reader lines_;
};

} // namespace dicegame::formats
