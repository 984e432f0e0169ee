#include "system/child_launcher.hpp"

#include "base/limits.hpp"
#include "system/children.hpp"
#include "system/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace dicegame {
namespace {

using namespace std::chrono_literals;

/// One byte, and the child's ends of its socket and its lifeline.
struct launch_request {
  launch_request() {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control;
    header.msg_controllen = sizeof control;
    *CMSG_FIRSTHDR(&header) = {
        .cmsg_len = CMSG_LEN(2 * sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  }

  void* ends() { return CMSG_DATA(CMSG_FIRSTHDR(&header)); }

  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(2 * sizeof(int))] = {};
  msghdr header{};
};

[[noreturn]] void be_child(const child_launcher::serving& serve, descriptor socket,
                           const descriptor& output) {
  become_kept();
  dup2(output.get(), STDOUT_FILENO);
  dup2(output.get(), STDERR_FILENO);
  try {
    serve(std::move(socket));
  } catch (const std::exception& problem) {
    write_all(STDERR_FILENO, problem.what());
  }
  _exit(1);
}

/// Outlives the child, to keep the end of its output and to say how it ended, whatever its code did.
[[noreturn]] void be_keeper(const child_launcher::serving& serve, descriptor socket, descriptor lifeline) {
  const int signals = become_keeper();
  int ends[2];
  const pid_t child_id = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
  if (child_id < 0) _exit(1);
  descriptor output{ends[0]};
  if (const descriptor input{ends[1]}; child_id == 0) {
    lifeline.close();
    be_child(serve, std::move(socket), input);
  }
  socket.close();

  error_tail said;
  std::optional<std::string> ending;
  while (!ending) {
    pollfd watched[] = {{lifeline.get(), POLLIN, 0}, {output.get(), POLLIN, 0}, {signals, POLLIN, 0}};
    poll(watched, std::size(watched), -1);
    if (watched[0].revents != 0 || is_asked_to_end(signals)) break;
    if (watched[1].revents != 0) said.add(read_some(output));
    ending = ending_of(child_id, 0ms);
    if (siginfo_t change{}; waitid(P_PID, child_id, &change, WSTOPPED | WNOHANG) == 0 && change.si_pid != 0)
      ending = "was stopped by a signal";
  }
  kill_descendants(child_id);
  if (pollfd last_words{output.get(), POLLIN, 0}; poll(&last_words, 1, 0) > 0) said.add(read_some(output));
  if (ending) write_all(lifeline.get(), *ending + '\n' + said.text());
  _exit(0);
}

[[noreturn]] void be_parent_of_all(const child_launcher::serving& serve, int requests) {
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  constexpr int kept = 3;
  dup2(requests, kept);
  closefrom(kept + 1);
  const int signals = become_keeper();

  for (;;) {
    pollfd watched[] = {{kept, POLLIN, 0}, {signals, POLLIN, 0}};
    poll(watched, std::size(watched), -1);
    if (is_asked_to_end(signals)) break;
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    if (watched[0].revents == 0) continue;
    launch_request next;
    if (recvmsg(kept, &next.header, MSG_CMSG_CLOEXEC) <= 0) break;
    int ends[2];
    std::memcpy(ends, next.ends(), sizeof ends);
    descriptor socket{ends[0]};
    descriptor lifeline{ends[1]};
    if (fork() != 0) continue;
    close(kept);
    be_keeper(serve, std::move(socket), std::move(lifeline));
  }
  kill_descendants();
  _exit(0);
}

} // namespace

child_launcher::child_launcher(const child_launcher::serving& serve) {
  auto [ours, theirs] = socket_pair(SOCK_SEQPACKET);
  parent_of_all_ = fork();
  if (parent_of_all_ < 0) fail_to_start_process();
  if (parent_of_all_ == 0) be_parent_of_all(serve, theirs.get());
  requests_ = std::move(ours);
}

child_launcher::~child_launcher() {
  requests_.close();
  reap(parent_of_all_, limits::shutdown);
}

std::shared_ptr<child> child_launcher::start_child() {
  auto [socket, its_socket] = socket_pair(SOCK_STREAM);
  auto [lifeline, its_lifeline] = socket_pair(SOCK_STREAM);
  launch_request request;
  const int ends[] = {its_socket.get(), its_lifeline.get()};
  std::memcpy(request.ends(), ends, sizeof ends);
  if (sendmsg(requests_.get(), &request.header, MSG_NOSIGNAL) <= 0) fail_to_start_process();
  return std::make_shared<child>(child{std::move(socket), std::move(lifeline)});
}

foul child::cause_of_death() {
  std::string told;
  std::array<char, 4'096> bytes;
  pollfd news{lifeline.get(), POLLIN, 0};
  for (ssize_t count = 0;
       poll(&news, 1, limits::shutdown / 1ms) > 0 && (count = read(news.fd, bytes.data(), bytes.size())) > 0;)
    told.append(bytes.data(), count);
  const std::size_t end = told.find('\n');
  if (end == std::string::npos) return foul{"its process stopped answering"};
  return foul{"its process " + told.substr(0, end), {}, told.substr(end + 1)};
}

} // namespace dicegame
