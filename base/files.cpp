#include "base/files.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <system_error>
#include <unistd.h>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

constexpr mode_t anyone_within_umask = 0666;

// Renaming over a link would cut it, so we write where it points.
fs::path behind_links(const fs::path& file) {
  std::error_code failed;
  const fs::path real = fs::weakly_canonical(fs::absolute(file, failed), failed);
  return failed ? file : real;
}

bool is_device_or_pipe(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored);
}

} // namespace

void descriptor::close() {
  if (number_ >= 0) ::close(release());
}

std::string last_system_error() {
  return std::generic_category().message(errno);
}

descriptor open_for_reading(const fs::path& file) {
  const std::string name = printable(file.string());
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) throw bad_input{name + ": this is a directory; name a file in it"};
  descriptor opened{file == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : ::open(file.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!opened)
    throw bad_input{fmt::format("{}: cannot read it: {}; check the path", name, last_system_error())};
  return opened;
}

std::string read_file(const fs::path& file, std::size_t most_bytes) {
  const descriptor input = open_for_reading(file);
  std::string content;
  std::array<char, 1 << 16> chunk{};
  while (const ssize_t got = ::read(input.get(), chunk.data(), chunk.size())) {
    if (got < 0 && errno == EINTR) continue;
    if (got < 0)
      throw bad_input{fmt::format("{}: cannot read it: {}", printable(file.string()), last_system_error())};
    content.append(chunk.data(), got);
    if (content.size() > most_bytes)
      throw bad_input{fmt::format("{}: larger than the limit of {} MiB; is it the right file?",
                                  printable(file.string()), most_bytes / limits::mebibyte)};
  }
  return content;
}

bool write_all(int to, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(to, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) { // whoever shares our output has made it non-blocking
      pollfd room{to, POLLOUT, 0};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void require_writable(const fs::path& file) {
  const auto refuse = [&](const std::string& cause) {
    throw bad_input{fmt::format("cannot write {}: {}; choose another path", in_quotes(file.string()), cause)};
  };
  std::error_code ignored;
  if (!file.has_filename() || fs::is_directory(file, ignored)) refuse("it does not name a file");
  if (fs::exists(file, ignored) && ::access(file.c_str(), W_OK) != 0) refuse(last_system_error());
  if (is_device_or_pipe(file)) return;
  std::string probe = behind_links(file).string() + ".XXXXXX";
  if (!descriptor{::mkostemp(probe.data(), O_CLOEXEC)}) refuse(last_system_error());
  ::unlink(probe.c_str());
}

void replace_file(const fs::path& file, std::string_view content) {
  const auto failure = [&] {
    return run_failure{fmt::format("cannot write {}: {}; make room or choose another path",
                                   in_quotes(file.string()), last_system_error())};
  };
  if (is_device_or_pipe(file)) {
    const descriptor device{::open(file.c_str(), O_WRONLY | O_CLOEXEC)};
    if (!device || !write_all(device.get(), content)) throw failure();
    return;
  }
  const fs::path target = behind_links(file);
  const std::string draft = fmt::format("{}.{}~", target.string(), ::getpid());
  ::unlink(draft.c_str()); // left by a killed process that had our number
  const descriptor out{::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, anyone_within_umask)};
  if (out && write_all(out.get(), content) && ::fsync(out.get()) == 0 &&
      ::rename(draft.c_str(), target.c_str()) == 0)
    return;
  const int cause = errno;
  ::unlink(draft.c_str());
  errno = cause;
  throw failure();
}

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::equivalent(one, other, ignored) || behind_links(one) == behind_links(other);
}

} // namespace dicegame
