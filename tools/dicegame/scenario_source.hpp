// From a command's arguments to the scenario that they name or stand for. Everything here throws bad_input.
#pragma once

#include "tools/dicegame/flags.hpp"

namespace dicegame::cli {

/// Whether its first argument is a file, and not the kind of a game. `odds`, `review` and `host` take either.
bool names_file(const flags& given);

/// With the flags' settings.
config::checked_scenario scenario_in(const flags& given, catalogue& strategies);

} // namespace dicegame::cli
