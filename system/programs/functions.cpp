#include "system/programs/functions.hpp"

#include "base/text.hpp"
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

  /// Asks for its version, until it has once been found to be new enough.
  const std::string& checked_command() {
    const std::lock_guard lock{mutex_};
    if (is_checked_) return command_;
    const std::string said = version();
    if (said.empty()) return command_; // someone killed it, which says nothing of its age
    std::string_view rest = said;
    if (const std::array found{take_number(rest), take_number(rest)}; found < oldest_)
      refuse("the one on the PATH says " + in_quotes(trimmed(said)));
    is_checked_ = true;
    return command_;
  }

private:
  std::string version() const {
    try {
      return process{{{command_, "--version"}, "."}}.wait_for_end(limits::compile_time).said;
    } catch (const process::cannot_run& problem) {
      refuse("it cannot be run: " + problem.code().message());
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw run_failure{fmt::format("a `function` in this language needs {} {} or later, and {}; install that",
                                  command_, fmt::join(oldest_, "."), cause)};
  }

  std::string command_;
  std::array<std::size_t, 2> oldest_;
  std::mutex mutex_;
  bool is_checked_ = false;
};

} // namespace

std::vector<std::string> command_for_function(const program& bot) {
  static interpreter python{"python3", limits::oldest_python};
  static interpreter node{"node", limits::oldest_node};
  const std::filesystem::path file = bot.folder / bot.file;
  const char* const results = bot.results ? "results" : "";
  if (language_of(file) == language::python)
    return {python.checked_command(), "-c", python_caller, file, bot.function, results};
  return {node.checked_command(), "--trace-sigint", "-e", javascript_caller, file, bot.function, results};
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
