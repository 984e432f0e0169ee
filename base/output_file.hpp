// Writing to the paths that users name, which may be links, pipes, mounted files or our own streams.
#pragma once

#include "base/files.hpp"

#include <dicegame/error.hpp>

namespace dicegame {

/// Who may read a new file. One that is replaced keeps its permissions.
enum class readers : unsigned { anyone_within_umask = 0666, owner_alone = 0600 };

/// Where a path leads, even if nothing is there yet.
std::filesystem::path behind_links(const std::filesystem::path& file);
/// True also if neither exists yet.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);
/// A pipe, a device, or a file that we were started with, such as /dev/stderr. It can only be added to.
bool is_stream(const std::filesystem::path& file);

/// Throws bad_input now if it could not be written later. Changes nothing.
void require_writable(const std::filesystem::path& file);
/// Empties it, unless it is a stream. Throws run_failure.
descriptor open_for_writing(const std::filesystem::path& file);
/// A reader finds the old content or the new, even after a power cut, unless the file cannot be renamed over
/// and is written in place. Throws run_failure, and then keeps the old.
void replace_file(const std::filesystem::path& file, std::string_view content,
                  readers allowed = readers::anyone_within_umask);

/// With the cause that errno gives.
run_failure write_failure(const std::filesystem::path& file);

} // namespace dicegame
