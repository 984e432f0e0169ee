#pragma once

#include "actors/console.hpp"
#include "system/keyboard.hpp"

namespace dicegame::runs {

/// Consoles that lay everything out as text, and read lines. All the humans that it seats share `keys`.
actors::console_opener terminal_consoles(std::shared_ptr<keyboard> keys);

} // namespace dicegame::runs
