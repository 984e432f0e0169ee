#include "system/programs/functions.hpp"

#include "base/environment.hpp"
#include "base/text.hpp"
#include "system/own_files.hpp"
#include "system/process.hpp"

#include <dicegame/error.hpp>
#include <fmt/ranges.h>

#include <fstream>
#include <mutex>

namespace dicegame {
namespace {

class interpreter {
public:
  interpreter(std::string command, std::array<std::size_t, 2> oldest)
      : command_(std::move(command)), oldest_(oldest) {}

  /// Asks for its version, until it has once been found to be new enough. `user` is what needs it.
  const std::string& checked_command(std::string_view user) {
    const std::lock_guard lock{mutex_};
    if (is_checked_) return command_;
    const std::string said = version(user);
    if (said.empty()) return command_; // someone killed it, which says nothing of its age
    std::string_view rest = said;
    if (const std::array found{take_number(rest), take_number(rest)}; found < oldest_)
      refuse(user, "the one that was found says " + in_quotes(trimmed(said)));
    is_checked_ = true;
    return command_;
  }

private:
  std::string version(std::string_view user) const {
    try {
      return process{{{command_, "--version"}, "."}}.wait_for_end(limits::compile_time).said;
    } catch (const process::cannot_run& problem) {
      refuse(user, "it cannot be run: " + problem.code().message());
    }
  }

  [[noreturn]] void refuse(std::string_view user, const std::string& cause) const {
    throw run_failure{fmt::format("{} needs {} {} or later, and {}; install that", user, printable(command_),
                                  fmt::join(oldest_, "."), cause)};
  }

  std::string command_;
  std::array<std::size_t, 2> oldest_;
  std::mutex mutex_;
  bool is_checked_ = false;
};

} // namespace

std::string python_command(std::string_view user) {
  static const std::string chosen = environment_variable("DICEGAME_PYTHON");
  static interpreter python{chosen.empty() ? "python3" : chosen, limits::oldest_python};
  return python.checked_command(user);
}

std::string python_package_folder() {
  return own_folder("share/dicegame/python", "dicegame/__init__.py");
}

std::vector<std::string> command_for_function(const program& bot) {
  constexpr const char* user = "a `function` in this language";
  static interpreter node{"node", limits::oldest_node};
  const std::filesystem::path file = bot.folder / bot.file;
  const char* const results = bot.results ? "results" : "";
  if (language_of(file) == language::python)
    return {python_command(user), "-c", python_caller, file, bot.function, results, python_package_folder()};
  return {node.checked_command(user), "--trace-sigint", "-e", javascript_caller, file, bot.function, results};
}

std::optional<std::string> line_of_function(const program& bot, std::string_view stack) {
  const std::string name = std::filesystem::path{bot.file}.filename();
  const std::size_t at = stack.find('/' + name + ':');
  if (bot.function.empty() || at == std::string_view::npos) return std::nullopt;
  stack.remove_prefix(at + 1 + name.size());
  const std::size_t number = take_number(stack);
  std::ifstream source{bot.folder / bot.file};
  std::string line;
  for (std::size_t read = 0; read < number && source; ++read) std::getline(source, line);
  return fmt::format("{} line {}: {}", name, number, trimmed(line).substr(0, limits::answer_bytes));
}

} // namespace dicegame
