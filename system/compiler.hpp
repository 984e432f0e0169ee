// Runs the user's C++ compiler on a plug-in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dicegame {

/// All that the outcome depends on, apart from the files that go into it. Throws bad_input.
std::string compiler_settings();

struct compiled_from {
  std::vector<std::filesystem::path> users_files; // however the compiler found them
  std::vector<std::filesystem::path> our_headers;
  /// Those of `users_files` that the compiler did not take for the system's, as it does with -isystem.
  std::vector<std::filesystem::path> plain_files;
  /// The definitions of the macros that come from the compiler or its flags, and that `users_files` name.
  std::string macros;
};

/// Makes `library`, in a folder that it may fill with other files. Throws bad_input with what the compiler
/// said.
compiled_from compile_plugin(const std::filesystem::path& source, const std::filesystem::path& library);

} // namespace dicegame
