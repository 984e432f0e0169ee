// A player that is a plain function runs as a program, inside call_function.py or call_function.js.
#pragma once

#include "base/program.hpp"

namespace dicegame {

/// Throws run_failure if the interpreter is missing or too old, which is no player's fault.
std::vector<std::string> command_for_function(const program& bot);

/// "bot.py line 3: pass", for the first line of its file that an interrupted function's stack names.
std::optional<std::string> line_of_function(const program& bot, std::string_view stack);

// The build makes these from the two callers.
extern const char* const python_caller;
extern const char* const javascript_caller;

} // namespace dicegame
