// The options of strategies and programs.
#pragma once

#include "config/fields.hpp"
#include "games/match.hpp"

namespace dicegame::config {

/// Stands for a strategy's first option in `hold-at:20`, until the catalogue can tell which that is.
/// No path can name it, so no sweep loses track of its key when it is renamed.
inline constexpr const char* first_option_key = ".";

/// Fills in the options of `plays.code`. False if one of them was wrong.
bool read_options(fields& entry, contender& plays);

/// Options that only their program or node understands, in order of key.
value free_options(const value& written, problems& errors);

value to_value(const detail::option_value& option);

} // namespace dicegame::config
