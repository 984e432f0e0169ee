#pragma once

#include "tools/dicegame/flags.hpp"

namespace dicegame::cli {

/// Throws bad_input for an output that cannot be written, or that is also an input or another output.
void require_safe_outputs(const flags& given, const std::vector<std::filesystem::path>& more_inputs = {});

} // namespace dicegame::cli
