#include "system/compiler.hpp"

#include "base/environment.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/deferred_interruptions.hpp"
#include "system/own_files.hpp"
#include "system/process.hpp"

#include <dicegame/error.hpp>
#include <dicegame/version.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wordexp.h>

#include <set>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

/// As a shell would split it, which is what make does with it.
std::vector<std::string> words_in(const char* name) {
  wordexp_t found{};
  if (wordexp(environment_variable(name).c_str(), &found, WRDE_NOCMD) != 0)
    throw bad_input{fmt::format("{} cannot be split into words; close its quotes, and put quotes around any "
                                "of ( ) < > {{ }} | & ; `",
                                name)};
  std::vector<std::string> words{found.we_wordv, found.we_wordv + found.we_wordc};
  wordfree(&found);
  return words;
}

/// Of our public headers. Empty if they are nowhere but where the compiler looks anyway.
fs::path header_folder() {
  return own_folder("include", "dicegame/game.hpp");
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

void start_compiler(std::optional<process>& compiler, const std::vector<std::string>& arguments,
                    const std::vector<std::string>& environment) {
  const std::vector<std::string> chosen = words_in("CXX");
  std::vector<std::vector<std::string>> commands{{"c++"}, {"g++"}, {"clang++"}};
  if (!chosen.empty()) commands = {chosen};
  for (std::vector<std::string>& command : commands) {
    command.insert(command.end(), arguments.begin(), arguments.end());
    try {
      compiler.emplace(process::launch{command, ".", environment});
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

/// Adds its identifiers, and its numbers too.
void add_names_in(const std::string& text, std::set<std::string>& names) {
  std::string name;
  for (const unsigned char c : text + ' ')
    if (std::isalnum(c) != 0 || c == '_')
      name += static_cast<char>(c);
    else if (!name.empty())
      names.insert(std::exchange(name, {}));
}

/// The compiler's runs on one source.
class compilation {
public:
  compilation(const fs::path& source, fs::path scratch) : source_(source), scratch_(std::move(scratch)) {
    if (source.string().starts_with('-') || source.string().starts_with('@')) source_ = "." / source;
  }

  /// Returns the files that went into it, without those that the compiler takes for the system's.
  std::vector<fs::path> build(const fs::path& library) const {
    return files_read(flags_, {"-MMD", "-o", library});
  }

  /// The same list with the headers that come by CPLUS_INCLUDE_PATH or -isystem. Nothing if none can.
  std::optional<std::vector<fs::path>> files_on_any_path() const {
    std::vector<std::string> flags = flags_;
    for (std::string& flag : flags)
      for (const std::string_view as_system : {"-isystem", "-idirafter"})
        if (flag.starts_with(as_system)) flag.replace(0, as_system.size(), "-I");
    for (const std::string& folder : split(environment_variable("CPLUS_INCLUDE_PATH"), ':'))
      if (!folder.empty()) flags.push_back("-I" + folder);
    if (flags == flags_) return std::nullopt;
    return files_read(flags, {"-MM", "-w"}, {"CPLUS_INCLUDE_PATH="});
  }

  /// Such as an object file, or more flags after an `@`.
  std::vector<fs::path> files_among_flags() const {
    std::vector<fs::path> files;
    std::error_code absent;
    for (const std::string& flag : flags_)
      if (const fs::path file = flag.substr(flag.starts_with('@') ? 1 : 0); fs::is_regular_file(file, absent))
        files.push_back(fs::absolute(file));
    return files;
  }

  /// The definitions of those that are there before the first line of any source, and that these files name,
  /// even by way of each other.
  std::set<std::string> macros_named_in(const std::vector<fs::path>& files) const {
    constexpr std::string_view mark = "#define ";
    std::vector<std::string> arguments = flags_;
    arguments.insert(arguments.end(), {"-w", "-E", "-dM", "-xc++", "/dev/null"});
    const std::vector<std::string> lines = split(run(arguments), '\n');
    std::set<std::string> names;
    for (const fs::path& file : files) add_names_in(read_file(file, limits::stored_file_bytes), names);
    std::set<std::string> definitions;
    for (std::size_t known = 0; known < names.size();) {
      known = names.size();
      for (const std::string& line : lines)
        if (line.starts_with(mark) &&
            names.contains(line.substr(mark.size(), line.find_first_of(" (", mark.size()) - mark.size())))
          add_names_in(*definitions.emplace(trimmed(line)).first, names);
    }
    return definitions;
  }

private:
  std::vector<fs::path> files_read(std::vector<std::string> arguments, const std::vector<std::string>& job,
                                   const std::vector<std::string>& environment = {}) const {
    const fs::path rule = scratch_ / "plugin.d";
    arguments.insert(arguments.begin(), source_);
    arguments.insert(arguments.end(), job.begin(), job.end());
    arguments.insert(arguments.end(), {"-MT", "plugin", "-MF", rule});
    run(arguments, environment);
    return prerequisites_in(read_file(rule, limits::scenario_bytes));
  }

  std::string run(const std::vector<std::string>& arguments,
                  std::vector<std::string> environment = {}) const {
    environment.push_back("TMPDIR=" + scratch_.string()); // a compiler that is killed leaves files there
    std::optional<process> compiler;
    start_compiler(compiler, arguments, environment);
    const process::outcome compiled = compiler->wait_for_end(
        limits::compile_time, deferred_interruptions::throw_if_any, limits::scenario_bytes);
    if (!compiled.has_succeeded())
      throw bad_input{
          fmt::format("the compiler {}:\n{}", compiled.in_words(),
                      printable_lines(trimmed(compiled.said).substr(0, limits::compiler_output_bytes)))};
    return compiled.said;
  }

  fs::path source_;
  fs::path scratch_;
  std::vector<std::string> flags_ = compiler_flags();
};

} // namespace

std::string compiler_settings() {
  const std::string chosen =
      fmt::format("{} {} {} {}", words_in("CXX"), words_in("CXXFLAGS"), environment_variable("CPATH"),
                  environment_variable("CPLUS_INCLUDE_PATH"));
  const bool may_name_relative_paths = !(environment_variable("CXXFLAGS") + environment_variable("CPATH") +
                                         environment_variable("CPLUS_INCLUDE_PATH"))
                                            .empty();
  return fmt::format("{} {} {} {}", DICEGAME_VERSION, header_folder().string(), chosen,
                     may_name_relative_paths ? fs::current_path().string() : "");
}

compiled_from compile_plugin(const fs::path& source, const fs::path& library) {
  const std::string ours = (header_folder() / "dicegame/").string();
  const auto is_ours = [&](const fs::path& file) { return file.string().starts_with(ours); };
  const compilation compiler{source, library.parent_path()};

  compiled_from made{.plain_files = compiler.build(library)};
  std::ranges::copy_if(made.plain_files, std::back_inserter(made.our_headers), is_ours);
  made.users_files = compiler.files_on_any_path().value_or(made.plain_files);
  std::erase_if(made.plain_files, is_ours);
  std::erase_if(made.users_files, is_ours);
  // With a second source among the flags, the compiler lists the files of that one alone.
  if (std::ranges::count(made.users_files, fs::absolute(source).filename(), &fs::path::filename) == 0)
    made.users_files.push_back(fs::absolute(source));
  made.macros = fmt::to_string(fmt::join(compiler.macros_named_in(made.users_files), "\n"));
  for (fs::path& file : compiler.files_among_flags()) made.users_files.push_back(std::move(file));
  return made;
}

} // namespace dicegame
