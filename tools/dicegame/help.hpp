// What each command is called, takes and is for.
#pragma once

#include "tools/dicegame/flags.hpp"

namespace dicegame::cli {

struct flag_help {
  std::string name;
  std::string value;
  std::string help;
};

std::optional<command> command_named(const std::string& name);

/// "dicegame run".
std::string invocation(command chosen);

/// Throws bad_input if the command cannot take these.
void require_arguments(command chosen, const std::vector<std::string>& arguments);

void print_help(command chosen, const std::vector<flag_help>& flags);

} // namespace dicegame::cli
