// A player that is a plain function runs as a program, inside call_function.py or call_function.js.
#pragma once

#include "base/program.hpp"

namespace dicegame {

/// The one that DICEGAME_PYTHON names, or else python3. Throws run_failure if it is missing or too old, which
/// is no player's fault. `user` is what needs it.
std::string python_command(std::string_view user);
/// From which our own Python package can be imported. Empty if it is not beside this program.
std::string python_package_folder();

/// Throws run_failure as `python_command` does.
std::vector<std::string> command_for_function(const program& bot);

/// "bot.py line 3: pass", for the first line of its file that an interrupted function's stack names.
std::optional<std::string> line_of_function(const program& bot, std::string_view stack);

// The build makes these from the two callers.
extern const char* const python_caller;
extern const char* const javascript_caller;

} // namespace dicegame
