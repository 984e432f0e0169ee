#pragma once

#include "base/value.hpp"

#include <string>
#include <string_view>

namespace dicegame::config {

/// UTF-8 with plain line ends, from a file as any editor saves it. Throws bad_input if it is not text.
std::string plain_text(std::string bytes, const place& file);

/// A flag may hold any bytes, but the scenario that a result carries must be TOML. Throws bad_input.
void require_utf8(std::string_view text, const place& flag);

/// The line and column of a byte of plain text.
place place_in(std::string_view text, std::size_t offset, const place& file);

} // namespace dicegame::config
