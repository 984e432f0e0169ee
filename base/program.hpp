#pragma once

#include "base/limits.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dicegame {

/// A player in any language, behind the line protocol.
struct program {
  std::vector<std::string> command;
  std::filesystem::path folder; // the scenario's; absolute
  bool results = false;
  bool episodes = false;     // it plays one game at a time, and hears how each ended
  std::string file = {};     // its own, from `folder`
  std::string function = {}; // in that file, in place of a command
  std::vector<std::string> build = {};
  std::string directory = {};                      // where it is built and run, from `folder`
  std::filesystem::path own_folder = {};           // if it has one that is its alone
  std::vector<std::filesystem::path> sources = {}; // in that folder
  bool lenient = false;
  std::optional<std::chrono::microseconds> start_timeout = {};
  std::chrono::microseconds exit_timeout = limits::usual_exit_timeout;
  std::optional<std::size_t> memory = {};
};

enum class language { python, javascript };

/// Of a file that can have a `function`.
std::optional<language> language_of(const std::filesystem::path& file);

/// By its name: whether a person wrote it, and neither a build nor a run.
bool is_source(const std::filesystem::path& file);

/// In that folder and below it, in order of name. Hidden files, and the folders that tools fill, are left
/// out.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

/// With each `mark`, such as "{folder}", replaced. A shell's `${folder}` is left alone.
std::string with_mark(std::string word, std::string_view mark, const std::string& meaning);

/// In a command, it stands for a temporary folder of that player's own.
inline constexpr std::string_view scratch_mark = "{scratch}";
bool uses_scratch(const std::string& word);

} // namespace dicegame
