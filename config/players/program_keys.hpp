// The keys of a player that is a program or a function.
#pragma once

#include "config/context.hpp"
#include "config/toml/key_reader.hpp"
#include "games/match.hpp"

namespace dicegame::config {

inline constexpr const char* program_strategy = "program";
inline constexpr const char* command_example = R"(["python3", "bot.py"])";

/// The keys that say how a program is run. A strategy may have options of the same names.
inline constexpr std::string_view keys_of_running[] = {
    "file",         "function", "build",   "directory", "lenient",     "start_timeout",
    "exit_timeout", "memory",   "sandbox", "readable",  "scratch_size"};

bool is_program(value& entry);

void read_program(key_reader& entry, player_settings& plays, const context& given);

/// Whether it needs a `file`, or one from `each`.
bool needs_file(const program& bot);

/// With `{file}` and `{folder}` filled in.
program with_file(program bot, const std::string& file);

} // namespace dicegame::config
