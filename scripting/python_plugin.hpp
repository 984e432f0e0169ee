#pragma once

#include "games/catalogue.hpp"

namespace dicegame::scripting {

/// Runs a Python file, and adds each game in it. Returns the version of its code, which covers the user's
/// modules that it imports. Throws if it cannot, with a cause that can follow "cannot load the plug-in:".
code_version add_python_games(registry& all, const std::filesystem::path& file);

} // namespace dicegame::scripting
