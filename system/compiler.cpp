#include "system/compiler.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/process.hpp"

#include <dicegame/error.hpp>
#include <dicegame/version.hpp>
#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> words_in(const char* variable) {
  const char* const text = std::getenv(variable);
  std::vector<std::string> words = split(text != nullptr ? text : "", ' ');
  std::erase(words, "");
  return words;
}

// CAF is not linked, because the process that loads the plug-in has it.
std::vector<std::string> compiler_flags() {
  std::vector<std::string> flags{"-std=c++20",          "-O3", "-shared", "-fPIC",
                                 "-fvisibility=hidden", // so that two plug-ins may use the same names
                                 "-ffp-contract=off",   // so that every machine rounds alike
                                 "-fno-finite-loops",   // so that an endless loop hangs, and can be reported
                                 "-Werror=return-type"};
  if (const fs::path headers = header_folder(); !headers.empty()) flags.push_back("-I" + headers.string());
  for (std::string& each : words_in("CXXFLAGS")) flags.push_back(std::move(each));
  return flags;
}

void start_compiler(std::optional<process>& compiler, const std::vector<std::string>& arguments) {
  const std::vector<std::string> chosen = words_in("CXX");
  std::vector<std::vector<std::string>> commands{{"c++"}, {"g++"}, {"clang++"}};
  if (!chosen.empty()) commands = {chosen};
  for (std::vector<std::string>& command : commands) {
    command.insert(command.end(), arguments.begin(), arguments.end());
    try {
      compiler.emplace(process::launch{command, "."});
      return;
    } catch (const process::cannot_run&) {
      continue;
    }
  }
  throw bad_input{
      chosen.empty()
          ? "there is no C++ compiler on the PATH; install one, as with `apt install g++`, or name it in CXX"
          : fmt::format("the C++ compiler {} that CXX names cannot be run; correct CXX",
                        in_quotes(chosen[0]))};
}

/// From a rule for make, which the compiler wrote.
std::vector<fs::path> prerequisites_in(const std::string& rule) {
  std::vector<std::string> words(1);
  for (std::size_t at = rule.find(':') + 1; at < rule.size(); ++at) {
    const std::string_view next = std::string_view{rule}.substr(at, 2);
    if (next == "\\ " || next == "\\#" || next == "$$")
      words.back() += rule[++at];
    else if (next == "\\\n" || rule[at] == ' ' || rule[at] == '\n')
      words.emplace_back();
    else
      words.back() += rule[at];
  }
  std::vector<fs::path> files;
  for (const std::string& word : words)
    if (!word.empty()) files.push_back(fs::absolute(word));
  return files;
}

} // namespace

fs::path header_folder() {
  constexpr int furthest = 3; // as from lib/x86_64-linux-gnu
  std::error_code unknown;
  Dl_info ours{};
  dladdr(reinterpret_cast<void*>(&header_folder), &ours);
  const bool is_library =
      ours.dli_fname != nullptr && std::string_view{ours.dli_fname}.find("libdicegame") != std::string::npos;
  fs::path folder = fs::canonical(is_library ? ours.dli_fname : "/proc/self/exe", unknown);
  for (int up = 0; up < furthest; ++up)
    if (folder = folder.parent_path(); fs::exists(folder / "include/dicegame/game.hpp", unknown))
      return fs::canonical(folder / "include", unknown);
  return {};
}

std::string compiler_settings() {
  return fmt::format("{} {} {}", DICEGAME_VERSION, words_in("CXX"), compiler_flags());
}

std::vector<fs::path> compile_plugin(const fs::path& source, const fs::path& library) {
  const fs::path rule = library.string() + ".d";
  const bool looks_like_flag = source.string().starts_with('-') || source.string().starts_with('@');
  std::vector<std::string> arguments = compiler_flags();
  arguments.insert(arguments.begin(), looks_like_flag ? "./" + source.string() : source.string());
  arguments.insert(arguments.end(), {"-MMD", "-MT", "plugin", "-MF", rule.string(), "-o", library.string()});
  std::optional<process> compiler;
  start_compiler(compiler, arguments);
  if (const auto [has_succeeded, ending, said] = compiler->wait_for_end(limits::compile_time); !has_succeeded)
    throw bad_input{fmt::format("the compiler {}:\n{}", ending, printable_lines(trimmed(said)))};
  return prerequisites_in(read_file(rule, limits::scenario_bytes));
}

} // namespace dicegame
