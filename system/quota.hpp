// What a container allows this process. Tests give a `root` of their own.
#pragma once

#include <filesystem>

namespace dicegame {

/// It may see many cores and be allowed the time of only a few.
int cores_in_quota(const std::filesystem::path& root = "/");

/// The machine's bytes of memory, or the fewer that it may use.
std::size_t usable_memory(const std::filesystem::path& root = "/");

} // namespace dicegame
