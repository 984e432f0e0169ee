// Folders with a file for each player.
#pragma once

#include "actors/runtime/engine.hpp"

namespace dicegame::cli {

/// Different for each name, and never a path or a hidden file.
std::string file_name_for(const std::string& player, const char* extension);

/// Unless it is there. Throws bad_input.
void make_folder(const char* flag, const std::filesystem::path& folder);

/// Keeps each program's log. Unless it `adds_to_old` ones, this run's replace them. Throws bad_input.
actors::log_keeper logs_in(const std::filesystem::path& folder, bool adds_to_old);

} // namespace dicegame::cli
