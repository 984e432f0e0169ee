#include "system/process.hpp"

#include "base/limits.hpp"
#include "system/children.hpp"

#include <dicegame/error.hpp>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace dicegame {
namespace {

/// The keeper's descriptors after the program's three.
enum : int { lifeline = 3, excuse, keepers_descriptors };

/// On `excuse`, which otherwise closes without a word when the program starts.
struct failed_start {
  bool has_forked;
  int cause;
};

/// On `lifeline`.
struct program_ending {
  int code;
  int status;
};

struct pipe_ends {
  pipe_ends() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) fail_to_start_process();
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

[[noreturn]] void give_excuse(bool has_forked) {
  const failed_start why{has_forked, errno};
  _exit(write(excuse, &why, sizeof why) < 0 ? 2 : 1);
}

void keep_only(std::array<int, keepers_descriptors> kept) {
  for (int number = 0; number < keepers_descriptors; ++number) {
    for (int& other : kept)
      if (other == number && &other != &kept[number]) other = fcntl(other, F_DUPFD, keepers_descriptors);
    dup2(std::exchange(kept[number], -1), number);
    fcntl(number, F_SETFD, number < lifeline ? 0 : FD_CLOEXEC);
  }
  closefrom(keepers_descriptors);
}

// In a fork of a process that has threads, so it makes only calls that are safe in a signal handler.
[[noreturn]] void keep_program(char* const* command, const char* folder) {
  const int signals = become_keeper();
  const pid_t program = _Fork();
  if (program < 0) give_excuse(false);
  if (program == 0) {
    become_kept();
    if (chdir(folder) == 0) execvp(command[0], command);
    give_excuse(true);
  }
  for (const int programs : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, +excuse}) close(programs);

  for (pollfd news[] = {{lifeline, POLLIN, 0}, {signals, POLLIN, 0}};
       news[0].revents == 0 && !is_asked_to_end(signals);) {
    for (siginfo_t end{}; waitid(P_ALL, 0, &end, WEXITED | WNOHANG) == 0 && end.si_pid != 0; end = {})
      if (const program_ending told{end.si_code, end.si_status}; end.si_pid == program)
        send(lifeline, &told, sizeof told, MSG_NOSIGNAL);
    poll(news, std::size(news), -1);
  }
  kill_descendants(program);
  _exit(0);
}

} // namespace

process::process(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  pipe_ends in;
  pipe_ends out;
  pipe_ends err;
  pipe_ends excuses;
  auto [ours, keepers] = socket_pair(SOCK_SEQPACKET);
  keeper_ = fork();
  if (keeper_ < 0) fail_to_start_process();
  if (keeper_ == 0) {
    keep_only({in.read.get(), out.write.get(), err.write.get(), keepers.get(), excuses.write.get()});
    keep_program(words.data(), folder.c_str());
  }
  excuses.write.close();

  lifeline_ = std::move(ours);
  input = without_blocking(std::move(in.write));
  output = without_blocking(std::move(out.read));
  errors = without_blocking(std::move(err.read));
  if (failed_start why{}; read(excuses.read.get(), &why, sizeof why) > 0) {
    end();
    errno = why.cause;
    if (!why.has_forked || why.cause == EAGAIN || why.cause == ENOMEM) fail_to_start_process();
    throw cannot_run{why.cause, std::generic_category()};
  }
}

process::~process() {
  end();
}

void process::end() {
  shutdown(lifeline_.get(), SHUT_WR); // closing would not do while another fork still holds a copy
  reap(keeper_, limits::shutdown);
}

std::optional<std::string> process::ending(std::chrono::milliseconds wait) {
  pollfd news{lifeline_.get(), POLLIN, 0};
  if (ending_ || poll(&news, 1, static_cast<int>(wait.count())) <= 0) return ending_;
  program_ending told{CLD_KILLED, SIGKILL}; // which is what the keeper's own death does to it
  recv(lifeline_.get(), &told, sizeof told, 0);
  return ending_ = describe_ending(told.code, told.status);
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

std::array<descriptor, 2> socket_pair(int type) {
  int ends[2];
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) != 0) fail_to_start_process();
  return {descriptor{ends[0]}, descriptor{ends[1]}};
}

void fail_to_start_process() {
  throw run_failure{"cannot start a player's process: " + last_system_error() +
                    "; use fewer --threads, or raise the limit that `ulimit -a` shows"};
}

} // namespace dicegame
