// The only way in for TOML.
#pragma once

#include "base/value.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace dicegame::config {

/// A table whose members are in file order. Throws bad_input.
value parse_document(std::string text, const place& file);

/// What a flag gives: a TOML value, a number as people type it, or else the text itself. Throws bad_input.
value parse_flag_value(std::string_view text, const place& flag);

/// Where brackets or dotted keys first pass limits::nesting_depth. The parser would overflow its stack.
std::optional<std::size_t> too_deep_at(std::string_view text);

/// The cause and the remedy.
std::string too_deep();

/// The cause and the remedy, if this line holds a slip that people often make.
/// `is_toml` asks the parser, so that no part is blamed that is right by itself.
std::optional<std::string> common_slip(std::string_view line, bool (*is_toml)(const std::string&));

/// True if the lines after this one mean the same without it.
bool stands_alone(std::string_view line);

/// UTF-8 with plain line ends, from a file as any editor saves it. Throws bad_input if it is not text.
std::string plain_text(std::string bytes, const place& file);

/// A flag may hold any bytes, but the scenario that a result carries must be TOML. Throws bad_input.
void require_utf8(std::string_view text, const place& flag);

/// The line and column of a byte of plain text.
place place_in(std::string_view text, std::size_t offset, const place& file);

} // namespace dicegame::config
