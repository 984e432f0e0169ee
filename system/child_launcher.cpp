#include "system/child_launcher.hpp"

#include "base/limits.hpp"
#include "system/children.hpp"
#include "system/keeper.hpp"
#include "system/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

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

/// Outlives the child, whatever its code did. It then sends on `lifeline` a process_ending, and the end of
/// the child's output.
[[noreturn]] void be_keeper(const child_launcher::serving& serve, descriptor socket, descriptor lifeline) {
  const keeper self;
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
  std::optional<process_ending> ending;
  self.keep({.kept = child_id, .lifeline = lifeline.get(), .input = &output}, [&](const keeper::news& now) {
    if (now.has_input) said.add(read_some(output));
    ending = now.ending;
    return ending ? keeper::verdict::end : keeper::verdict::go_on;
  });
  if (pollfd last_words{output.get(), POLLIN, 0}; poll(&last_words, 1, 0) > 0) said.add(read_some(output));
  if (ending) {
    write_all(lifeline.get(), {reinterpret_cast<const char*>(&*ending), sizeof *ending});
    write_all(lifeline.get(), said.text());
  }
  _exit(0);
}

/// Forks a keeper for each request, until we hang up.
[[noreturn]] void be_parent_of_all(const child_launcher::serving& serve, int socket_of_requests) {
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  descriptor requests{dup2(socket_of_requests, STDERR_FILENO + 1)};
  closefrom(requests.get() + 1);

  const keeper self;
  self.keep({.input = &requests}, [&](const keeper::news& now) {
    if (!now.has_input) return keeper::verdict::go_on;
    launch_request next;
    if (recvmsg(requests.get(), &next.header, MSG_CMSG_CLOEXEC) <= 0) return keeper::verdict::end;
    int ends[2];
    std::memcpy(ends, next.ends(), sizeof ends);
    descriptor socket{ends[0]};
    descriptor lifeline{ends[1]};
    if (fork() == 0) {
      requests.close();
      be_keeper(serve, std::move(socket), std::move(lifeline));
    }
    return keeper::verdict::go_on;
  });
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
  process_ending ending;
  if (told.size() < sizeof ending) return foul{"its process stopped answering"};
  std::memcpy(&ending, told.data(), sizeof ending);
  return foul{"its process " + ending.in_words(), {}, told.substr(sizeof ending)};
}

} // namespace dicegame
