#include "actors/programs/process.hpp"

#include "actors/setup.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>

namespace dicegame::actors {
namespace {

using namespace std::chrono_literals;

/// Held while a child is being started, and for ever once they have all been killed.
std::mutex starting;

struct pipe_ends {
  pipe_ends() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
      throw run_failure{"cannot start a player: " + last_system_error() +
                        "; use fewer --threads, or raise `ulimit -n`"};
    read = descriptor{ends[0]};
    write = descriptor{ends[1]};
  }

  descriptor read;
  descriptor write;
};

descriptor without_blocking(descriptor end) {
  fcntl(end.get(), F_SETFL, O_NONBLOCK);
  return end;
}

// Between fork and exec: only calls that are safe in a signal handler.
[[noreturn]] void become(char* const* command, const char* folder, pid_t parent, std::array<int, 3> streams,
                         int excuse) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  std::signal(SIGPIPE, SIG_DFL);
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
  close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
  if (chdir(folder) == 0) execvp(command[0], command);
  const int cause = errno;
  _exit(write(excuse, &cause, sizeof cause) < 0 ? 2 : 1);
}

std::string why_not_started(const std::string& name, int cause) {
  const char* const remedy = cause == ENOENT
                                 ? "correct `command`; a file in the scenario's folder is written \"./name\""
                                 : "make it executable, or put its interpreter first in `command`";
  return fmt::format("cannot run {}: {}; {}", in_quotes(name), std::strerror(cause), remedy);
}

std::vector<pid_t> children() {
  std::vector<pid_t> found;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc", gone}) {
    const auto id = parse_count(entry.path().filename().string());
    std::string status; // "ID (NAME) STATE PARENT ...", where NAME may hold anything
    if (!id || !std::getline(std::ifstream{entry.path() / "stat"}, status, '\0')) continue;
    const std::vector<std::string> fields = split(status.substr(status.rfind(')') + 1), ' ');
    if (fields.size() > 2 && fields[2] == std::to_string(getpid())) found.push_back(static_cast<pid_t>(*id));
  }
  return found;
}

} // namespace

process::process(const program& wanted) {
  std::vector<char*> command;
  for (const std::string& word : wanted.command) command.push_back(const_cast<char*>(word.c_str()));
  command.push_back(nullptr);

  std::unique_lock lock{starting};
  pipe_ends in;
  pipe_ends out;
  pipe_ends err;
  pipe_ends excuse;
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) throw run_failure{"cannot start a player: " + last_system_error() + "; use fewer --threads"};
  if (id_ == 0)
    become(command.data(), wanted.folder.c_str(), parent, {in.read.get(), out.write.get(), err.write.get()},
           excuse.write.get());
  excuse.write.close();
  lock.unlock();

  input = without_blocking(std::move(in.write));
  output = without_blocking(std::move(out.read));
  errors = without_blocking(std::move(err.read));
  if (int cause = 0; read(excuse.read.get(), &cause, sizeof cause) > 0) {
    kill_group(id_);
    throw foul{why_not_started(wanted.command.front(), cause)};
  }
}

process::~process() {
  kill_group(id_);
}

std::optional<std::string> process::ending(std::chrono::milliseconds wait) const {
  return ending_of(id_, wait);
}

std::size_t error_tail::read_from(descriptor& from) {
  std::array<char, 1 << 16> bytes;
  const ssize_t count = from ? read(from.get(), bytes.data(), bytes.size()) : -1;
  if (count == 0) from.close();
  if (count <= 0) return 0;
  text_.append(bytes.data(), count);
  if (text_.size() > limits::standard_error_tail) text_.erase(0, text_.size() - limits::standard_error_tail);
  return count;
}

std::optional<std::string> ending_of(pid_t child, std::chrono::milliseconds wait) {
  for (const auto deadline = std::chrono::steady_clock::now() + wait;; std::this_thread::sleep_for(1ms)) {
    siginfo_t end{};
    if (waitid(P_PID, child, &end, WEXITED | WNOHANG | WNOWAIT) != 0) return "ended";
    if (end.si_pid != 0 && end.si_code == CLD_EXITED)
      return fmt::format("exited with status {}", end.si_status);
    if (end.si_pid != 0)
      return fmt::format("was killed by signal {} ({})", end.si_status, strsignal(end.si_status));
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
  }
}

void kill_group(pid_t leader) {
  kill(-leader, SIGKILL);
  kill(leader, SIGKILL); // in case it has left the group
  waitpid(leader, nullptr, 0);
  while (waitpid(-leader, nullptr, 0) > 0) {
  }
}

void adopt_orphans() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void kill_all_children() {
  starting.lock();
  const auto deadline = std::chrono::steady_clock::now() + limits::program_exit;
  // Each death hands us the next generation.
  while (waitpid(-1, nullptr, WNOHANG) >= 0 && std::chrono::steady_clock::now() < deadline) {
    for (const pid_t child : children()) kill(child, SIGKILL);
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
}

} // namespace dicegame::actors
