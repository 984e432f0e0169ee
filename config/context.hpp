#pragma once

#include "games/catalogue.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace dicegame::config {

/// Folders and files, in order of name, and relative to `folder` if the pattern is.
std::vector<std::string> paths_matching(const std::filesystem::path& folder, const std::string& pattern);
bool has_wildcard(const std::string& pattern);

/// Looks at the disk once for each pattern, so that a file saved during a run cannot change its players.
class file_patterns {
public:
  explicit file_patterns(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// In order of name, and relative to the folder if the pattern is. Safe on any thread.
  const std::vector<std::string>& matching(const std::string& pattern);
  /// The same for the source files in a folder and below it.
  const std::vector<std::filesystem::path>& sources_in(const std::filesystem::path& folder);

  /// The folder in which its wildcards begin.
  std::filesystem::path start_of(const std::string& pattern) const;

private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> found_;
  std::map<std::filesystem::path, std::vector<std::filesystem::path>> sources_;
};

enum class trust {
  full,
  no_custom_code,
  peer // may name no command, file or node
};

/// What reading needs beside the tree.
struct context {
  catalogue strategies;
  std::filesystem::path folder;
  trust allowed = trust::full;
  bool takes_guests = false;
  std::optional<std::string> delay = {}; // of --delay
  bool lacks_plugins = false;            // so an unknown strategy is no news
  bool is_swept = false;
  /// By file, the pattern of each player whom `single_out` has moved from an `each` to an entry of its own.
  std::map<std::string, std::string> split_patterns = {};
  std::shared_ptr<file_patterns> files = std::make_shared<file_patterns>(folder);

  /// Completes "command ...", unless trust is full.
  const char* refusal() const {
    return allowed == trust::peer ? "is never taken from a peer; give the node --plugin or --players instead"
                                  : "runs custom code, which --no-custom-code forbids; remove one of the two";
  }
};

} // namespace dicegame::config
