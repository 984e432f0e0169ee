#include "system/programs/built_files.hpp"

#include "base/program.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

struct claim {
  const built_files* owner;
  std::optional<fingerprint> contents;
};

std::mutex claiming;
std::map<fs::path, claim> claims;

/// Builds may well share a log, or an object file that only the linker reads.
std::map<fs::path, fs::file_time_type> runnable_files_in(const fs::path& folder) {
  constexpr std::string_view loaded[] = {".class", ".jar", ".dll", ".exe", ".js", ".wasm", ".beam"};
  std::map<fs::path, fs::file_time_type> found;
  std::error_code gone;
  for (const fs::path& file : files_below(folder))
    if (access(file.c_str(), X_OK) == 0 || std::ranges::count(loaded, file.extension().string()) > 0)
      found[file.lexically_normal()] = fs::last_write_time(file, gone);
  return found;
}

} // namespace

built_files::~built_files() {
  const std::lock_guard lock{claiming};
  std::erase_if(claims, [this](const auto& each) { return each.second.owner == this; });
}

void built_files::look_before(const fs::path& folder) {
  before_ = runnable_files_in(folder);
}

void built_files::claim_new(const fs::path& folder) {
  for (const auto& [file, written] : runnable_files_in(folder)) {
    if (const auto old = before_.find(file); old != before_.end() && old->second == written) continue;
    const claim ours{this, fingerprint_of_file(file)};
    const std::lock_guard lock{claiming};
    if (claims.try_emplace(file, ours).first->second.contents != ours.contents)
      throw run_failure{
          fmt::format("two players' builds both write {}, so one would play with the other's code; "
                      "build into {{scratch}}, which is a folder of each player's own",
                      in_quotes(file.string()))};
  }
}

} // namespace dicegame
