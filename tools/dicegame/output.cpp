#include "tools/dicegame/output.hpp"

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "system/children.hpp"
#include "tools/dicegame/interruption.hpp"

#include <dicegame/error.hpp>
#include <sys/ioctl.h>
#include <unistd.h>

#include <mutex>

namespace dicegame::cli {
namespace {

constexpr std::size_t buffer_bytes = 1 << 16;

std::mutex writing;
std::string unwritten;
bool status_is_shown = false;
std::vector<pid_t> inherited_children;

[[noreturn]] void end_process(exit_status status) {
  end_children_but(inherited_children);
  temporary_folder::remove_those_left();
  _exit(static_cast<int>(status != exit_status::failed && is_interrupted() ? exit_status::interrupted
                                                                           : status));
}

void clear_status() {
  if (std::exchange(status_is_shown, false)) write_all(STDERR_FILENO, "\r\x1b[K");
}

void write_out() {
  clear_status();
  if (write_all(STDOUT_FILENO, unwritten)) return unwritten.clear();
  if (errno == EPIPE) end_process(exit_status::done);
  write_all(STDERR_FILENO,
            "dicegame: cannot write the output: " + last_system_error() + "; send it elsewhere\n");
  end_process(exit_status::failed);
}

std::optional<std::size_t> columns_of(int stream) {
  winsize size{};
  return ioctl(stream, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? std::optional<std::size_t>{size.ws_col}
                                                                  : std::nullopt;
}

} // namespace

void print(std::string_view text) {
  const std::lock_guard lock{writing};
  unwritten += text;
  if (unwritten.size() >= buffer_bytes) write_out();
}

void flush() {
  const std::lock_guard lock{writing};
  write_out();
}

void print_aside(std::string_view text) {
  const std::lock_guard lock{writing};
  write_out();
  if (!write_all(STDERR_FILENO, text) && errno == EPIPE) end_process(exit_status::done);
}

void complain(std::string_view message) {
  print_aside(printable_lines(message) + "\n");
}

void show_status(const std::string& line) {
  const std::lock_guard lock{writing};
  if (line.empty()) return clear_status();
  write_all(STDERR_FILENO, "\r" + line.substr(0, columns_of(STDERR_FILENO).value_or(80) - 1) + "\x1b[K");
  status_is_shown = true;
}

formats::terminal standard_terminal() {
  formats::terminal shown;
  shown.columns = columns_of(STDOUT_FILENO).value_or(shown.columns);
  if (const auto wanted = parse_count(environment_variable("COLUMNS")); wanted > 0)
    shown.columns = std::min<std::uint64_t>(*wanted, 1'000);
  shown.colour = isatty(STDOUT_FILENO) == 1 && environment_variable("NO_COLOR").empty() &&
                 environment_variable("TERM") != "dumb";
  return shown;
}

void require_standard_output() {
  if (!is_open_for_writing(STDOUT_FILENO))
    throw bad_input{
        "standard output is closed, so the result would be lost; to do without it, write >/dev/null"};
}

void note_inherited_children() {
  inherited_children = children();
}

void leave(exit_status status) {
  writing.lock();
  write_out();
  end_process(status);
}

} // namespace dicegame::cli
