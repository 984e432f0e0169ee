#include "system/children.hpp"

#include "base/limits.hpp"
#include "system/proc_files.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace dicegame {
namespace {

using namespace std::chrono_literals;
using steady = std::chrono::steady_clock;

bool has_child(idtype_t which, pid_t id) {
  siginfo_t ignored{};
  return waitid(which, id, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

// The kernel is asked about each number, since /proc may be that of another namespace.
void for_each_child(auto visit) {
  if (!has_child(P_ALL, 0)) return;
  for_each_number_in(open_in_proc(""), [&](pid_t id) {
    if (has_child(P_PID, id)) visit(id);
  });
}

/// The child stays to be reaped.
bool ends_within(pid_t child, std::chrono::milliseconds wait) {
  for (const auto deadline = steady::now() + wait;; std::this_thread::sleep_for(200us)) {
    siginfo_t end{};
    if (waitid(P_PID, child, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0) return true;
    if (steady::now() >= deadline) return false;
  }
}

} // namespace

void reap(pid_t child, std::chrono::milliseconds wait) {
  if (!ends_within(child, wait)) kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

std::vector<pid_t> children() {
  std::vector<pid_t> found;
  for_each_child([&](pid_t child) { found.push_back(child); });
  return found;
}

void end_children_but(const std::vector<pid_t>& spared) {
  std::vector<pid_t> ours = children();
  std::erase_if(ours, [&](pid_t child) { return std::ranges::count(spared, child) > 0; });
  for (const pid_t child : ours) kill(child, SIGTERM);
  const auto deadline = steady::now() + limits::shutdown;
  for (const pid_t child : ours)
    reap(child, std::chrono::ceil<std::chrono::milliseconds>(deadline - steady::now()));
}

// The children of each process that is killed become ours, so this goes on until none is left.
void kill_descendants(pid_t first) {
  const auto kill_with_group = [](pid_t child) {
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
  };
  if (first > 0 && has_child(P_PID, first)) kill_with_group(first);
  for (const auto deadline = steady::now() + limits::shutdown;
       has_child(P_ALL, 0) && steady::now() < deadline;) {
    for_each_child(kill_with_group);
    std::this_thread::sleep_for(200us);
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
}

} // namespace dicegame
