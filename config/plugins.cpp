// In the cache a source has a manifest. Its lines are the fingerprints of its library, of all the files that
// went into that, and of the user's code as this release and as 1.1 reckon it, and then those files' paths.
// Each file arrives by a rename, and a library is named by its contents, so runs need no lock.
#include "config/plugins.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/program.hpp"
#include "base/text.hpp"
#include "scripting/python_plugin.hpp"
#include "system/compiler.hpp"
#include "system/deferred_interruptions.hpp"
#include "system/user_cache.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>
#include <sys/statvfs.h>

namespace dicegame::config {
namespace {

namespace fs = std::filesystem;

struct built_plugin {
  fs::path library;
  code_version origin;
};

std::optional<built_plugin> find_built(const fs::path& source, const std::string& manifest) {
  constexpr std::size_t fingerprints = 4;
  const std::optional<fs::path> cache = user_cache();
  const std::vector<std::string> lines = split(read_from_cache(manifest), '\n');
  if (!cache || lines.size() <= fingerprints) return std::nullopt;
  const fs::path library = *cache / (lines[0] + ".so");
  if (!std::all_of(lines.begin(), lines.begin() + fingerprints, from_hex) ||
      from_hex(lines[0]) != fingerprint_of_file(library) ||
      from_hex(lines[1]) != fingerprint_of_files({lines.begin() + fingerprints, lines.end()}))
    return std::nullopt;
  note_use(library);
  return built_plugin{library, {source, from_hex(lines[2]), from_hex(lines[3])}};
}

/// Returns the library's copy in the cache, if it could make one.
std::optional<fs::path> keep_built(const built_plugin& built, const compiled_from& made,
                                   const std::string& manifest, fs::file_time_type began) {
  std::vector<fs::path> inputs = made.users_files;
  inputs.insert(inputs.end(), made.our_headers.begin(), made.our_headers.end());
  const std::string library = read_file(built.library, limits::cache_bytes);
  const std::string name = to_hex(fingerprint_of(library));
  std::string text = fmt::format("{}\n{}\n{}\n{}", name, to_hex(fingerprint_of_files(inputs)),
                                 to_hex(*built.origin.contents), to_hex(*built.origin.contents_for_1_1));
  for (const fs::path& input : inputs) {
    std::error_code failure;
    const fs::file_time_type written = fs::last_write_time(input, failure);
    // After an edit while the compiler ran, no one can say which version it read.
    if (failure || (written >= began && written <= fs::file_time_type::clock::now())) return std::nullopt;
    text += '\n' + input.string();
  }
  std::optional<fs::path> copy = write_to_cache(name + ".so", library);
  write_to_cache(manifest, text);
  return copy;
}

/// The user's code is known by its files and the macros that they name. So it stays the same on another
/// machine and after an upgrade, unless it asks which compiler or processor it has.
built_plugin build(const fs::path& source, const std::string& manifest, const fs::path& scratch) {
  const auto began = fs::file_time_type::clock::now();
  const fs::path library = scratch / "plugin.so";
  const compiled_from made = compile_plugin(source, library);
  built_plugin built{library,
                     {source, fingerprint_of(made.macros, fingerprint_of_files(made.users_files)),
                      fingerprint_of_files(made.plain_files)}};
  built.library = keep_built(built, made, manifest, began).value_or(library);
  return built;
}

bool is_on_noexec_mount(const fs::path& file) {
  struct statvfs mount {};
  return statvfs(file.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0;
}

/// In the cache if it can be loaded from there, and else in `scratch`.
built_plugin loadable(const fs::path& source, std::optional<temporary_folder>& scratch) {
  const auto scratch_folder = [&] { return (scratch ? *scratch : scratch.emplace()).path; };
  const std::string manifest =
      to_hex(fingerprint_of(fs::absolute(source).lexically_normal().string() + compiler_settings())) +
      ".plugin";
  std::optional<built_plugin> built = find_built(source, manifest);
  if (!built) built = build(source, manifest, scratch_folder());
  if (!is_on_noexec_mount(built->library)) return *built;
  if (is_on_noexec_mount(scratch_folder()))
    throw bad_input{"neither the cache nor the folder for temporary files can hold code, because of a noexec "
                    "mount; set XDG_CACHE_HOME or TMPDIR to a folder that can"};
  const fs::path copy = scratch_folder() / "copy.so";
  fs::copy_file(std::exchange(built->library, copy), copy);
  return *built;
}

void load_source(catalogue& known, const fs::path& source) {
  std::optional<deferred_interruptions> until_compiled{std::in_place};
  std::optional<temporary_folder> scratch;
  built_plugin built;
  try {
    built = loadable(source, scratch);
  } catch (const bad_input& why) {
    throw bad_input{fmt::format("cannot compile the plug-in {}: {}", in_quotes(source.string()), why.what())};
  }
  if (!scratch || built.library.parent_path() != scratch->path) scratch.reset();
  until_compiled.reset();
  known.load_plugin(built.library, built.origin);
}

} // namespace

bool is_cpp_source(const fs::path& file) {
  return file.extension() == ".cpp" || file.extension() == ".cc" || file.extension() == ".cxx";
}

bool is_python_source(const fs::path& file) {
  return language_of(file) == language::python;
}

void load_plugin(catalogue& known, const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent))
    throw bad_input{fmt::format(
        "cannot load the plug-in {}: there is no such file; {}correct the path{}", in_quotes(file.string()),
        is_cpp_source(file) || is_python_source(file) ? "" : "build it, or ", tilde_remark(file.string()))};
  if (is_cpp_source(file)) return load_source(known, file);
  if (is_python_source(file))
    return known.load_plugin(file, [&](registry& games) { return scripting::add_python_games(games, file); });
  const std::optional<fingerprint> contents = fingerprint_of_file(file);
  known.load_plugin(file, {file, contents, contents});
}

} // namespace dicegame::config
