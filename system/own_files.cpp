#include "system/own_files.hpp"

#include <dlfcn.h>

namespace dicegame {

std::filesystem::path own_folder(const std::filesystem::path& below_prefix,
                                 const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  constexpr int furthest = 3; // as from lib/x86_64-linux-gnu
  std::error_code unknown;
  Dl_info ours{};
  dladdr(reinterpret_cast<void*>(&own_folder), &ours);
  const bool is_library =
      ours.dli_fname != nullptr && std::string_view{ours.dli_fname}.find("libdicegame") != std::string::npos;
  fs::path prefix = fs::canonical(is_library ? ours.dli_fname : "/proc/self/exe", unknown);
  for (int up = 0; up < furthest; ++up)
    if (prefix = prefix.parent_path(); fs::exists(prefix / below_prefix / file, unknown))
      return fs::canonical(prefix / below_prefix, unknown);
  return {};
}

} // namespace dicegame
