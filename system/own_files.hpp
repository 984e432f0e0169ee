#pragma once

#include <filesystem>

namespace dicegame {

/// A folder that was built or installed with this program or library, such as "include". It is known by a
/// file that it has. Empty if there is none.
std::filesystem::path own_folder(const std::filesystem::path& below_prefix,
                                 const std::filesystem::path& file);

} // namespace dicegame
