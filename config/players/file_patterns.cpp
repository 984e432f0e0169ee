#include "config/context.hpp"

#include "base/program.hpp"

#include <glob.h>

#include <algorithm>
#include <span>

namespace dicegame::config {
namespace {

std::string taken_literally(const std::string& path) {
  std::string pattern;
  for (const char c : path) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') pattern += '\\';
    pattern += c;
  }
  return pattern;
}

std::vector<std::string> files_matching(const std::filesystem::path& folder, const std::string& pattern) {
  const std::string prefix = pattern.starts_with('/') ? "" : (folder / "").string();
  std::vector<std::string> files;
  glob_t found{};
  if (::glob((taken_literally(prefix) + pattern).c_str(), GLOB_NOSORT, nullptr, &found) == 0) {
    std::error_code ignored;
    for (const char* path : std::span{found.gl_pathv, found.gl_pathc})
      if (!std::filesystem::is_directory(path, ignored)) files.emplace_back(path + prefix.size());
  }
  ::globfree(&found);
  std::ranges::sort(files); // by bytes, which no locale changes
  return files;
}

} // namespace

const std::vector<std::string>& file_patterns::matching(const std::string& pattern) {
  const std::lock_guard lock{mutex_};
  const auto [entry, is_new] = found_.try_emplace(pattern);
  if (is_new) entry->second = files_matching(folder_, pattern);
  return entry->second;
}

const std::vector<std::filesystem::path>& file_patterns::sources_in(const std::filesystem::path& folder) {
  const std::lock_guard lock{mutex_};
  const auto [entry, is_new] = sources_.try_emplace(folder);
  if (is_new) std::ranges::copy_if(files_below(folder), std::back_inserter(entry->second), is_source);
  return entry->second;
}

} // namespace dicegame::config
