// What the processes below this one use. Nothing here allocates, so a keeper may ask.
#pragma once

#include <cstddef>

namespace dicegame {

/// Whether they together use more than that, in RAM or in swap. Pages of files do not count, and a page that
/// they share counts once. Limits such as RLIMIT_DATA count what a program reserves, and Java, Node and numpy
/// reserve far more than they touch.
bool descendants_use_over(std::size_t bytes);

/// Whether they together have more threads. RLIMIT_NPROC would not hold a program that root has started.
bool descendants_have_over(std::size_t threads);

/// Throws run_failure where /proc does not tell. `key` is the player's key that needs them measured.
void require_measurable_descendants(const char* key);

} // namespace dicegame
