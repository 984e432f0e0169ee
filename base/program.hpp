#pragma once

#include "base/limits.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dicegame {

/// What a sandbox needs to know beside the program. Its paths are absolute.
struct sandbox_settings {
  /// Equal if the same program could do the same in it, wherever its scenario's folder is.
  std::string identity(const std::filesystem::path& folder) const;

  std::vector<std::filesystem::path> readable = {};
  std::size_t scratch_bytes = limits::usual_scratch_bytes;
  std::filesystem::path class_folder = {}; // where the wildcards of its `each` begin
  bool has_own_folder = false;             // no other player's code is in the folder of its file

  // Only what the scenario's author wrote can open up more, and never the name that a student gave a file.
  std::vector<std::string> written_words = {}; // of its command and its build, with their marks still in them
  std::vector<std::string> started = {}; // the first word of each, unless it names a file of the player's
};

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
  std::optional<sandbox_settings> sandbox = {};
};

enum class language { python, javascript };

/// By its extension. Nothing unless a `function` can be written in it.
std::optional<language> language_of(const std::filesystem::path& file);

/// By its name: whether a person wrote it, and neither a build nor a run.
bool is_source(const std::filesystem::path& file);

/// In that folder and below it, in order of name. Hidden files, and the folders that tools fill, are left
/// out.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

/// Every path that the words of a command may name, if it runs in that folder. They need not exist.
std::vector<std::filesystem::path> files_named_in(const std::vector<std::string>& words,
                                                  const std::filesystem::path& folder);

/// What follows the `#!` of a script, as far as a line feed. Nothing for any other file.
std::optional<std::string> interpreter_line_of(const std::filesystem::path& file);

/// With each `mark`, such as "{folder}", replaced. A shell's `${folder}` is left alone.
std::string with_mark(std::string word, std::string_view mark, const std::string& meaning);

/// Whether it has {file} or {folder} in it.
bool names_own_file(const std::string& word);

/// In a command, it stands for a temporary folder of that player's own.
inline constexpr std::string_view scratch_mark = "{scratch}";
bool uses_scratch(const std::string& word);

} // namespace dicegame
