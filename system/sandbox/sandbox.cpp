#include "system/sandbox/sandbox.hpp"

#include "base/foul.hpp"
#include "base/text.hpp"
#include "system/programs/functions.hpp"
#include "system/sandbox/file_view.hpp"
#include "system/sandbox/tools.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace dicegame {
namespace {

namespace fs = std::filesystem;
using words = std::vector<std::string>;

void append(words& all, const words& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// No mount of the user's is writable, and the player's own namespaces have taken the network away.
words isolation() {
  // Without --disable-userns a program could mount a file system of its own, of any size.
  words all = split("--unshare-user --disable-userns --uid 65534 --gid 65534 --cap-drop ALL --unshare-pid "
                    "--unshare-ipc --die-with-parent --proc /proc --remount-ro /proc",
                    ' ');
  append(all, {"--bind", player_namespaces::scratch, sandbox::scratch});
  // Not the whole of --dev, whose terminals are few and shared by all.
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/urandom"})
    append(all, {"--dev-bind", device, device});
  for (const auto& [link, target] : {std::pair{"/dev/random", "urandom"},
                                     {"/dev/fd", "/proc/self/fd"},
                                     {"/dev/stdin", "fd/0"},
                                     {"/dev/stdout", "fd/1"},
                                     {"/dev/stderr", "fd/2"}})
    append(all, {"--symlink", target, link});
  return all;
}

/// Each by the word that names it. A command may be a script, which starts Python or Node by itself.
std::vector<std::pair<std::string, tool>> tools_of(const program& bot) {
  words names = bot.sandbox->started;
  append(names, bot.function.empty() ? words{"python3", "node"} : words{command_for_function(bot).front()});
  std::vector<std::pair<std::string, tool>> tools;
  for (const std::string& name : names) {
    const bool is_path =
        name.find('/') != std::string::npos && std::ranges::count(bot.sandbox->started, name) > 0;
    if (const auto found = is_path ? interpreter_at(bot.folder / bot.directory / name) : find_tool(name))
      tools.emplace_back(name, *found);
  }
  return tools;
}

/// Throws what starting that file would, which from inside a sandbox is only an exit status.
void require_runnable(const fs::path& file) {
  if (access(file.c_str(), X_OK) != 0) throw process::cannot_run{errno, std::generic_category()};
  const std::optional<std::string> line = interpreter_line_of(file);
  if (line && access(split(*line, ' ').front().c_str(), X_OK) != 0)
    throw process::cannot_run{errno, std::generic_category()};
}

std::string find_bubblewrap() {
  const std::optional<tool> found = find_tool("bwrap");
  if (!found) refuse_sandbox("bwrap is not installed");
  return found->executable;
}

} // namespace

sandbox::sandbox(const program& bot)
    : bubblewrap_(find_bubblewrap()), namespaces_(bot.sandbox->scratch_bytes) {
  file_view view{bot};
  if (!bot.file.empty() && !view.shows(bot.folder / bot.file))
    throw foul{
        fmt::format("{} is behind a link, which the sandbox does not follow; put the file itself there",
                    in_quotes(bot.file))};
  if (!bot.function.empty()) view.show(fs::path{python_package_folder()} / "dicegame");

  environment_ = {fmt::format("HOME={}", scratch), fmt::format("TMPDIR={}", scratch), "USER=nobody",
                  "DICEGAME_SANDBOX=1", "LANG=C.UTF-8"};
  std::string path = "PATH=";
  for (const auto& [name, found] : tools_of(bot)) {
    executables_[name] = found.executable;
    path += found.executable.parent_path().string() + ':';
    append(environment_, found.environment);
    for (const fs::path& needed : found.needs) view.show(needed);
  }
  environment_.push_back(path + "/usr/local/bin:/usr/bin:/bin");

  view_ = view.arguments();
  // Semaphores are made there, unless that is where the player's own files are.
  if (std::ranges::none_of(view_, [](const std::string& word) { return word.starts_with("/dev/shm"); }))
    append(view_, {"--symlink", scratch, "/dev/shm"});
}

std::string sandbox::executable_for(const process::launch& wanted) const {
  const std::string& name = wanted.command.front();
  const bool is_in_scratch = is_inside(wanted.folder, scratch);
  if (std::error_code absent; !is_in_scratch && !fs::is_directory(wanted.folder, absent))
    throw process::cannot_run{ENOENT, std::generic_category()};
  const auto known = executables_.find(name);
  const std::string executable = known != executables_.end() ? known->second : name;
  if (executable.find('/') == std::string::npos) throw process::cannot_run{ENOENT, std::generic_category()};
  if (!is_inside(wanted.folder / executable, scratch)) require_runnable(wanted.folder / executable);
  return executable;
}

process::launch sandbox::around(process::launch wanted) const {
  wanted.command.front() = executable_for(wanted);
  words command{bubblewrap_};
  append(command, isolation());
  append(command, view_);
  append(command, {"--remount-ro", "/", "--chdir", wanted.folder});
  // The keeper enforces the limit on threads, and can name it. --nproc is for when the keeper gets no core.
  append(command, {"prlimit", fmt::format("--nproc={}", 2 * limits::sandbox_threads),
                   fmt::format("--nofile={}", limits::sandbox_open_files), "--core=0"});
  append(command, wanted.command);
  wanted.command = std::move(command);
  wanted.folder = "/";
  append(wanted.environment, environment_);
  wanted.confined_to = &namespaces_;
  return wanted;
}

void require_sandbox() {
  [[maybe_unused]] static const bool has_started = [] {
    const sandbox empty{{.folder = "/", .sandbox = sandbox_settings{.started = {"true"}}}};
    const process::outcome tried = process{empty.around({{"true"}, "/"})}.wait_for_end(limits::compile_time);
    if (!tried.has_succeeded()) refuse_sandbox(tried.said.empty() ? "bwrap " + tried.in_words() : tried.said);
    return true;
  }();
}

} // namespace dicegame
