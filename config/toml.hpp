// The only way in for TOML.
#pragma once

#include "base/value.hpp"

#include <string>
#include <string_view>

namespace dicegame::config {

/// A table whose members are in file order. Throws bad_input.
value parse_document(std::string text, const place& file);

/// What a flag gives: a TOML value, a number as people type it, or else the text itself. Throws bad_input.
value parse_flag_value(std::string_view text, const place& flag);

} // namespace dicegame::config
