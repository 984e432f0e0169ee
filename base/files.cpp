#include "base/files.hpp"

#include "base/environment.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <set>
#include <system_error>
#include <unistd.h>

namespace dicegame {
namespace {

namespace fs = std::filesystem;

std::mutex listing_folders;
std::set<fs::path> temporary_folders;

std::atomic<int> writers_waiting = 0;
std::atomic<bool> is_same_wait = false;

} // namespace

void descriptor::close() {
  if (number_ >= 0) ::close(release());
}

temporary_folder::temporary_folder() {
  const std::string chosen = environment_variable("TMPDIR");
  const fs::path parent = chosen.empty() ? "/tmp" : chosen;
  std::string name = fs::absolute(parent) / "dicegame-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw bad_input{fmt::format("cannot make a folder in {}: {}; set TMPDIR to another place",
                                in_quotes(parent.string()), last_system_error())};
  const std::lock_guard lock{listing_folders};
  temporary_folders.insert(path = name);
}

temporary_folder::~temporary_folder() {
  const std::lock_guard lock{listing_folders};
  std::error_code left_behind;
  fs::remove_all(path, left_behind);
  temporary_folders.erase(path);
}

void temporary_folder::remove_those_left() {
  const std::lock_guard lock{listing_folders};
  std::error_code left_behind;
  for (const fs::path& each : temporary_folders) fs::remove_all(each, left_behind);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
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
    throw bad_input{fmt::format("{}: cannot read it: {}; check the path{}", name, last_system_error(),
                                tilde_remark(name))};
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
    constexpr std::size_t most_at_once = 1 << 16; // so that a slow reader does not look like none
    const waiting_for_reader waiting;
    const ssize_t written = ::write(to, bytes.data(), std::min(bytes.size(), most_at_once));
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) { // whoever shares our output has made it non-blocking
      pollfd room{to, POLLOUT, 0};
      while (::poll(&room, 1, -1) < 0 && errno == EINTR) {
      }
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool is_open_for_writing(int number) {
  const int flags = ::fcntl(number, F_GETFL);
  return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

waiting_for_reader::waiting_for_reader() {
  ++writers_waiting;
}

waiting_for_reader::~waiting_for_reader() {
  --writers_waiting;
  is_same_wait = false;
}

bool waiting_for_reader::is_stuck() {
  return is_same_wait.exchange(is_anyone());
}

bool waiting_for_reader::is_anyone() {
  return writers_waiting > 0;
}

} // namespace dicegame
