// In the cache a source has a manifest: the fingerprints of its library and of all that went into that, and
// then those files' paths. Each file arrives by a rename, and a library is named by its contents, so runs
// need no lock.
#include "config/plugins.hpp"

#include "base/limits.hpp"
#include "base/output_file.hpp"
#include "base/text.hpp"
#include "system/compiler.hpp"
#include "system/user_cache.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::config {
namespace {

namespace fs = std::filesystem;

struct built_plugin {
  fs::path library;
  std::vector<fs::path> inputs;
};

fingerprint fingerprint_of_all(const std::vector<fs::path>& files) {
  fingerprint all = fingerprint_of_nothing;
  for (const fs::path& file : files) all = fingerprint_of(to_hex(fingerprint_of_file(file).value_or(0)), all);
  return all;
}

/// Without our own headers, so that it is the same for any compiler, on any machine, and after an upgrade.
fingerprint users_code_in(std::vector<fs::path> inputs) {
  const std::string ours = (header_folder() / "dicegame/").string();
  std::erase_if(inputs, [&](const fs::path& each) { return each.string().starts_with(ours); });
  return fingerprint_of_all(inputs);
}

std::optional<built_plugin> find_built(const fs::path& manifest) {
  std::error_code absent;
  if (!fs::is_regular_file(manifest, absent)) return std::nullopt;
  const std::vector<std::string> lines = split(read_file(manifest, limits::scenario_bytes), '\n');
  if (lines.size() < 3) return std::nullopt;
  const built_plugin built{manifest.parent_path() / (lines[0] + ".so"), {lines.begin() + 2, lines.end()}};
  if (!from_hex(lines[0]) || from_hex(lines[0]) != fingerprint_of_file(built.library) ||
      from_hex(lines[1]) != fingerprint_of_all(built.inputs))
    return std::nullopt;
  for (const fs::path& each : {manifest, built.library}) note_use(each);
  return built;
}

void keep_built(built_plugin& built, const fs::path& manifest, fs::file_time_type began) {
  std::error_code failure;
  const std::string name = to_hex(fingerprint_of_file(built.library).value_or(0));
  std::string text = name + '\n' + to_hex(fingerprint_of_all(built.inputs));
  for (const fs::path& input : built.inputs) {
    const fs::file_time_type written = fs::last_write_time(input, failure);
    // After an edit while the compiler ran, no one can say which version it read.
    if (failure || (written >= began && written <= fs::file_time_type::clock::now())) return;
    text += '\n' + input.string();
  }
  const fs::path kept = manifest.parent_path() / (name + ".so");
  fs::rename(built.library, kept, failure);
  if (failure) return;
  built.library = kept;
  write_to_cache(manifest.filename(), text);
}

void load_source(catalogue& known, const fs::path& source) {
  const std::optional<fs::path> cache = user_cache();
  const fs::path manifest =
      cache.value_or("") /
      (to_hex(fingerprint_of(fs::absolute(source).lexically_normal().string() + compiler_settings())) +
       ".plugin");
  std::optional<built_plugin> built = cache ? find_built(manifest) : std::nullopt;
  std::optional<temporary_folder> scratch;
  try {
    if (!built) {
      const auto began = fs::file_time_type::clock::now();
      const fs::path library = scratch.emplace(cache ? *cache : fs::temp_directory_path()).path / "plugin.so";
      built = {library, compile_plugin(source, library)};
      if (cache) keep_built(*built, manifest, began);
    }
  } catch (const bad_input& why) {
    throw bad_input{fmt::format("cannot compile the plug-in {}: {}", in_quotes(source.string()), why.what())};
  }
  known.load_plugin(built->library, {source, users_code_in(built->inputs)});
}

} // namespace

bool is_cpp_source(const fs::path& file) {
  return file.extension() == ".cpp" || file.extension() == ".cc" || file.extension() == ".cxx";
}

void load_plugin(catalogue& known, const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent))
    throw bad_input{fmt::format("cannot load the plug-in {}: there is no such file; {}correct the path{}",
                                in_quotes(file.string()), is_cpp_source(file) ? "" : "build it, or ",
                                tilde_remark(file.string()))};
  is_cpp_source(file) ? load_source(known, file) : known.load_plugin(file, {file, fingerprint_of_file(file)});
}

} // namespace dicegame::config
