#include "config/players/unmatched.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <set>

namespace dicegame::config {
namespace {

namespace fs = std::filesystem;

/// Code of the wanted kind comes first, and then whichever name is most like the wanted one.
std::optional<fs::path> nearest_file(const fs::path& folder, const fs::path& wanted) {
  const std::vector<fs::path> files = files_below(folder);
  if (files.empty()) return std::nullopt;
  const auto distance = [&](const fs::path& file) {
    return std::pair{keyword(file.filename().string()).find(keyword(wanted.extension().string())) ==
                         std::string::npos,
                     edit_distance(keyword(file.filename().string()), keyword(wanted.filename().string()))};
  };
  return std::ranges::min(files, {}, distance).lexically_relative(folder);
}

std::string of_folder(const std::string& folder, const fs::path& wanted, const context& given) {
  const std::optional<fs::path> nearest = nearest_file(given.folder / folder, wanted);
  return fmt::format(
      "warning: {} does not play, since it has no {}; {}", in_quotes(folder), in_quotes(wanted.string()),
      nearest ? "its nearest file is " + in_quotes(nearest->string()) : "it has no files at all");
}

/// But for its case, or for the ending that an editor has added.
bool nearly_matches(const fs::path& file, const std::string& pattern) {
  const auto matches = [&](const std::string& wanted) {
    return fnmatch(wanted.c_str(), file.filename().c_str(), FNM_CASEFOLD) == 0;
  };
  return matches(pattern) || matches(pattern + ".txt");
}

class unmatched_search {
public:
  unmatched_search(const std::vector<group>& groups, const context& given) : given_(given) {
    for (const group& each : groups)
      if (each.plays->command) note_playing(each.plays->command->file);
    // A flag may have given such a player another file.
    for (const auto& [file, pattern] : given.split_patterns) note_playing(file);
  }

  /// Any folder that a wildcard stands for may be a student's.
  void look_for_folders(const fs::path& pattern) {
    fs::path folders;
    for (const fs::path& part : pattern.parent_path())
      if (folders /= part; has_wildcard(part))
        for (const std::string& path : paths_matching(given_.folder, folders))
          if (is_folder(path) && is_newly_missed(path))
            warnings.push_back(of_folder(path, pattern.lexically_relative(folders), given_));
  }

  void look_for_files(const fs::path& pattern) {
    for (const std::string& path : paths_matching(given_.folder, pattern.parent_path() / "*"))
      if (nearly_matches(path, pattern.filename()) && !is_folder(path) && is_newly_missed(path))
        warnings.push_back(
            fmt::format("warning: {} does not play, since its name does not match {}; rename it",
                        in_quotes(path), in_quotes(pattern.filename().string())));
  }

  std::vector<std::string> warnings;

private:
  fs::path whole(const std::string& path) const { return (given_.folder / path).lexically_normal(); }

  void note_playing(const std::string& file) {
    for (fs::path path = whole(file); playing_.insert(path).second;) path = path.parent_path();
  }

  bool is_folder(const std::string& path) const {
    std::error_code unknown;
    return fs::is_directory(given_.folder / path, unknown);
  }

  bool is_newly_missed(const std::string& path) {
    if (playing_.contains(whole(path))) return false;
    return missed_.insert(whole(path)).second && !missed_.contains(whole(path).parent_path());
  }

  const context& given_;
  std::set<fs::path> playing_; // the players' files, and every folder that has one
  std::set<fs::path> missed_;
};

} // namespace

std::vector<std::string> warn_of_unmatched(const std::vector<group>& groups, const context& given) {
  std::set<fs::path> patterns;
  for (const group& each : groups)
    if (const value* pattern = each.entry->find("each")) patterns.insert(*pattern->as<std::string>());
  for (const auto& [file, pattern] : given.split_patterns) patterns.insert(pattern);
  unmatched_search search{groups, given};
  for (const fs::path& pattern : patterns)
    has_wildcard(pattern.parent_path()) ? search.look_for_folders(pattern) : search.look_for_files(pattern);
  return search.warnings;
}

} // namespace dicegame::config
