#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace dicegame::config {

/// Looks at the disk once for each pattern, so that a file saved during a run cannot change its players.
class file_patterns {
public:
  explicit file_patterns(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// In order of name, and relative to the folder if the pattern is. Safe on any thread.
  const std::vector<std::string>& matching(const std::string& pattern);

private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> found_;
};

} // namespace dicegame::config
