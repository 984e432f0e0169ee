// Standard output and standard error, from any thread, and the way out of the process.
#pragma once

#include "formats/results.hpp"

#include <string_view>

namespace dicegame::cli {

enum class exit_status { done = 0, failed = 1, bad_input = 2, forfeit_or_unfinished = 3, interrupted = 130 };

/// Buffered. If no one reads any more, the process ends quietly.
void print(std::string_view text);
void flush();

/// On standard error, after all that has been printed.
void print_aside(std::string_view text);

/// The same for an error or a warning, made safe for the terminal.
void complain(std::string_view message);

/// A line at the foot of the terminal, which any other text replaces. Empty clears it.
void show_status(const std::string& line);

formats::terminal standard_terminal();

/// Throws bad_input if a result would go nowhere.
void require_standard_output();

/// The processes that are our children already are not ours to end.
void note_inherited_children();
/// Ends every process that we started, and then this one, without waiting for any thread.
[[noreturn]] void leave(exit_status status);

} // namespace dicegame::cli
