#include "system/sandbox/file_view.hpp"

#include "base/environment.hpp"
#include "base/files.hpp"

#include <unistd.h>

#include <algorithm>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

constexpr const char* system_paths[] = {
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};

/// Those that a language cannot start without. The rest of /etc may hold secrets.
std::vector<fs::path> settings_of_languages() {
  std::vector<fs::path> found{"/etc/R", "/etc/mono", "/etc/php"};
  std::error_code unreadable;
  for (const fs::directory_entry& each : fs::directory_iterator{"/etc", unreadable})
    if (each.path().filename().string().starts_with("java")) found.push_back(each.path());
  return found;
}

fs::path real(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(path, unknown);
}

/// Whether it leads elsewhere than it seems to, from `trusted` on.
bool has_link_below(const fs::path& trusted, const fs::path& path) {
  return is_inside(path, trusted) && real(path) != real(trusted) / path.lexically_relative(trusted);
}

bool is_code(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) &&
         (is_source(file) || file.extension() == ".jar" || access(file.c_str(), X_OK) == 0);
}

} // namespace

file_view::file_view(const program& bot) {
  // These are out of sight anyway, unless they lie in one such as /usr/src.
  for (const fs::path& folder :
       {bot.folder, bot.sandbox->class_folder, fs::path{environment_variable("HOME")}})
    add(folder, kind::hidden);
  show_own_files(bot);
  for (const char* path : system_paths) show(path);
  if (bot.function.empty())
    for (const fs::path& folder : settings_of_languages()) show(folder);
  for (const fs::path& path : bot.sandbox->readable) show(path);
  if (!uses_scratch(bot.directory)) add(bot.folder / bot.directory, kind::folder);
}

// A student may have made any link in the class's folder, so none of those is followed.
void file_view::show_own_files(const program& bot) {
  const fs::path file = (bot.folder / bot.file).lexically_normal();
  const bool holds_more = std::ranges::any_of(entries_, [folder = real(bot.own_folder)](const auto& entry) {
    return entry.second == kind::hidden && is_inside(entry.first, folder);
  });
  const bool is_top_folder = bot.own_folder.parent_path() == "/"; // such as /tmp
  const fs::path own = !bot.sandbox->has_own_folder || holds_more || is_top_folder ? file : bot.own_folder;
  const fs::path trusted = bot.sandbox->class_folder.empty() ? own.parent_path() : bot.sandbox->class_folder;
  if (!bot.file.empty() && !has_link_below(trusted, own)) show(own);
  for (const fs::path& named : files_named_in(bot.sandbox->written_words, bot.folder / bot.directory))
    if (is_code(named) && (bot.file.empty() || !has_link_below(trusted, named.lexically_normal())))
      show(named);
}

void file_view::show(const fs::path& path) {
  add(path, kind::shown);
}

void file_view::add(const fs::path& path, kind how) {
  if (std::error_code absent; !path.is_absolute() || !fs::exists(path, absent)) return;
  kind& entry = entries_[follow(path)];
  entry = std::max(entry, how);
}

// Goes as the kernel would, and adds what it meets, so that the same path works in the sandbox.
fs::path file_view::follow(const fs::path& path) {
  fs::path at;
  for (const fs::path& part : path) {
    if (part.empty() || part == ".") continue;
    if (part == "..") entries_.try_emplace(at, kind::folder);
    at = part == ".." ? at.parent_path() : at / part;
    if (std::error_code gone; fs::is_symlink(at, gone)) {
      entries_[at] = kind::link;
      at = real(at);
    }
  }
  return at;
}

bool file_view::shows(const fs::path& path) const {
  return is_visible(real(fs::absolute(path)));
}

bool file_view::is_visible(const fs::path& real_path) const {
  for (fs::path at = real_path; at.has_relative_path(); at = at.parent_path())
    if (const auto entry = entries_.find(at); entry != entries_.end() && entry->second >= kind::hidden)
      return entry->second == kind::shown;
  return false;
}

std::vector<std::string> file_view::arguments() const {
  std::vector<std::string> words;
  std::vector<std::string> last_words;
  for (const auto& [path, how] : entries_) { // a folder comes before what is in it
    if (is_visible(path.parent_path())) {
      if (how != kind::hidden) continue;
      words.insert(words.end(), {"--tmpfs", path});
      last_words.insert(last_words.end(), {"--remount-ro", path});
    } else if (how == kind::shown) {
      words.insert(words.end(), {"--ro-bind", path, path});
    } else if (how == kind::link) {
      words.insert(words.end(), {"--symlink", real(path), path});
    } else {
      words.insert(words.end(), {"--dir", path});
    }
  }
  words.insert(words.end(), last_words.begin(), last_words.end());
  return words;
}

} // namespace dicegame
