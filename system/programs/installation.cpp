#include "system/programs/installation.hpp"

#include "base/environment.hpp"
#include "base/text.hpp"
#include "system/programs/functions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

/// The kernel says the same of a missing script as of one whose interpreter is missing.
std::optional<std::string> flaw_in_script(const fs::path& script) {
  const std::optional<std::string> line = interpreter_line_of(script);
  if (!line) return std::nullopt;
  if (line->ends_with('\r'))
    return "its lines end as on Windows, so its #! line names no program; save it with Unix line ends (LF), "
           "or put its interpreter first in `command`";
  return fmt::format("its interpreter {} is missing; correct its #! line, or put another first in `command`",
                     in_quotes(trimmed(*line)));
}

std::string why_not_run(const process::launch& wanted, const std::error_code& cause, const char* key) {
  const std::string& name = wanted.command.front();
  if (std::error_code absent;
      !is_inside(wanted.folder, sandbox::scratch) && !fs::is_directory(wanted.folder, absent))
    return fmt::format("there is no folder {}; correct `directory`", in_quotes(wanted.folder.string()));
  const bool is_path = name.find('/') != std::string::npos;
  if (std::error_code absent; is_path && fs::is_directory(wanted.folder / name, absent))
    return "it is a folder; name the file in it, such as bot.py";
  if (name.ends_with(".ipynb")) return "it is a notebook; name a .py file of its code";
  if (cause != std::errc::no_such_file_or_directory)
    return fmt::format("{}; make it executable, or put its interpreter first in `{}`", cause.message(), key);
  if (const auto flaw = flaw_in_script(wanted.folder / name); flaw && is_path) return *flaw;
  return fmt::format("{}; correct `{}`; a file in the folder where it runs is written \"./name\"{}",
                     cause.message(), key, tilde_remark(name));
}

std::vector<std::string> environment_for(const program& bot) {
  std::vector<std::string> changes{"PYTHONHASHSEED=0"}; // or else a set of strings has another order each run
  if (!bot.memory) return changes;
  // Java lets its garbage grow with the machine's memory.
  constexpr std::size_t heap_percent = 70;
  changes.push_back(fmt::format("JAVA_TOOL_OPTIONS=-Xmx{}m {}",
                                *bot.memory / 100 * heap_percent / limits::mebibyte,
                                bot.sandbox ? "" : environment_variable("JAVA_TOOL_OPTIONS")));
  return changes;
}

std::string first_error_in(const std::string& said) {
  for (const std::string& line : split(said, '\n'))
    if (keyword(line).find("error") != std::string::npos) return line.substr(0, limits::answer_bytes);
  return "";
}

foul failure_of_build(const program& bot, const process::outcome& built) {
  const std::string error = first_error_in(built.said);
  std::string cause = "could not be built: " + (error.empty() ? "`build` " + built.in_words() : error);
  if (bot.sandbox && !uses_scratch(bot.directory) && std::ranges::none_of(bot.build, uses_scratch))
    cause += "; in the sandbox, a build can write only to {scratch}";
  return foul{cause, {}, built.said.substr(0, limits::standard_error_tail)};
}

} // namespace

std::unique_ptr<process> installation::start(const program& bot, const log_sink& log,
                                             const std::function<void()>& keep_waiting) {
  if (!bot.build.empty()) build(bot, log, keep_waiting);
  process::launch wanted = launch_of(bot, bot.command);
  if (!bot.function.empty()) wanted.command = command_for_function(bot);
  wanted.most_bytes = bot.memory;
  wanted.writes_to_terminal = bot.lenient;
  wanted.environment = environment_for(bot);
  return run(wanted, bot.function.empty() ? "command" : "function");
}

process::launch installation::launch_of(const program& bot, std::vector<std::string> words) {
  const std::lock_guard lock{mutex_};
  if (bot.sandbox && !sandbox_) {
    require_sandbox();
    sandbox_.emplace(bot);
  }
  const auto with_scratch = [&](const std::string& word) {
    if (!uses_scratch(word)) return word;
    if (sandbox_) return with_mark(word, scratch_mark, sandbox::scratch);
    if (!scratch_) scratch_.emplace();
    return with_mark(word, scratch_mark, scratch_->path);
  };
  std::ranges::transform(words, words.begin(), with_scratch);
  return {std::move(words), bot.folder / with_scratch(bot.directory)};
}

std::unique_ptr<process> installation::run(const process::launch& wanted, const char* key) const {
  try {
    return std::make_unique<process>(sandbox_ ? sandbox_->around(wanted) : wanted);
  } catch (const process::cannot_run& problem) {
    throw foul{fmt::format("cannot run {}: {}", in_quotes(wanted.command.front()),
                           why_not_run(wanted, problem.code(), key))};
  }
}

void installation::build(const program& bot, const log_sink& log, const std::function<void()>& keep_waiting) {
  static std::array<std::mutex, 64> of_folders; // two builds in one folder could spoil each other's files
  process::launch wanted = launch_of(bot, bot.build);
  if (bot.sandbox) wanted.most_bytes = std::max(bot.memory.value_or(0), limits::sandboxed_build_bytes);
  const std::lock_guard lock{of_folders[fs::hash_value(wanted.folder) % of_folders.size()]};
  if (!is_built_) {
    products_.look_before(wanted.folder);
    const process::outcome built = run(wanted, "build")->wait_for_end(limits::compile_time, keep_waiting);
    if (!built.said.empty()) log(built.said.ends_with('\n') ? built.said : built.said + '\n');
    if (!built.has_succeeded()) failed_build_ = failure_of_build(bot, built);
    products_.claim_new(wanted.folder);
    is_built_ = true;
  }
  if (failed_build_) throw foul{*failed_build_};
}

void installation::note_answer(const std::string& settings) {
  const std::lock_guard lock{mutex_};
  starts_[settings].reset();
}

void installation::note_no_start(const std::string& settings, const foul& why) {
  const std::lock_guard lock{mutex_};
  starts_.try_emplace(settings, foul{why.what(), {}, why.standard_error});
}

void installation::require_start(const std::string& settings) {
  const std::lock_guard lock{mutex_};
  if (const auto found = starts_.find(settings); found != starts_.end() && found->second)
    throw foul{*found->second};
}

} // namespace dicegame
