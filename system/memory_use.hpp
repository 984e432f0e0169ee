// The memory that a program really uses. Limits such as RLIMIT_DATA count what it reserves, and Java, Node
// and numpy reserve far more than they touch.
#pragma once

#include <cstddef>

namespace dicegame {

/// Whether the processes below this one together use more than that, in RAM or in swap. Pages of files do not
/// count, and a page that they share counts once. It allocates nothing, so a keeper may call it.
bool descendants_use_over(std::size_t bytes);

/// Throws run_failure where /proc does not tell.
void require_measurable_memory();

} // namespace dicegame
