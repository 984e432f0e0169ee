#pragma once

#include "games/catalogue.hpp"

namespace dicegame::config {

bool is_cpp_source(const std::filesystem::path& file);
bool is_python_source(const std::filesystem::path& file);

/// Adds what a plug-in registers. One that is C++ source is compiled, unless the user's cache has it from the
/// same source and headers. Throws bad_input.
void load_plugin(catalogue& known, const std::filesystem::path& file);

} // namespace dicegame::config
