// Runs the user's C++ compiler on a plug-in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dicegame {

/// Our public headers: beside the program or the library, or else nowhere but where the compiler looks
/// anyway.
std::filesystem::path header_folder();

/// All that the outcome depends on, apart from files.
std::string compiler_settings();

/// Makes `library`, and returns the files that went into it, without the system's headers. Throws bad_input
/// with what the compiler said.
std::vector<std::filesystem::path> compile_plugin(const std::filesystem::path& source,
                                                  const std::filesystem::path& library);

} // namespace dicegame
