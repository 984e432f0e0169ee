// The folder in which work is kept from one run to the next. Anything in it may vanish at any time.
#pragma once

#include <filesystem>
#include <optional>

namespace dicegame {

/// $XDG_CACHE_HOME/dicegame, or ~/.cache/dicegame. Nothing if it cannot be made or written.
std::optional<std::filesystem::path> user_cache();

/// So that it is among the last to go.
void note_use(const std::filesystem::path& file);

/// Empty if it is not there.
std::string read_from_cache(const std::string& name);
/// Returns the file that it wrote, or nothing if it could not.
std::optional<std::filesystem::path> write_to_cache(const std::string& name, std::string_view bytes);

} // namespace dicegame
