#include "system/keeper.hpp"

#include "system/children.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace dicegame {
namespace {

/// Blocks every signal, and returns a descriptor from which the two that a keeper heeds are read.
int take_over_signals() {
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGTERM);
  return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

/// A child that has ended or stopped. The kernel goes on reporting it until `collect` is called.
std::optional<siginfo_t> changed_child() {
  siginfo_t change{};
  if (waitid(P_ALL, 0, &change, WEXITED | WSTOPPED | WNOHANG | WNOWAIT) != 0 || change.si_pid == 0)
    return std::nullopt;
  return change;
}

void collect(siginfo_t change) {
  waitid(P_PID, change.si_pid, &change, (change.si_code == CLD_STOPPED ? WSTOPPED : WEXITED) | WNOHANG);
}

/// Collects the changes of all other children, until it comes to one of `kept`.
std::optional<siginfo_t> change_of(pid_t kept) {
  while (const std::optional<siginfo_t> change = changed_child()) {
    if (change->si_pid == kept) return change;
    collect(*change);
  }
  return std::nullopt;
}

process_ending ending_in(const siginfo_t& change) {
  if (change.si_code == CLD_EXITED) return {process_ending::kind::exited, change.si_status};
  if (change.si_code == CLD_STOPPED) return {process_ending::kind::stopped, change.si_status};
  return {process_ending::kind::killed, change.si_status};
}

} // namespace

keeper::keeper() : signals_(take_over_signals()) {
  setpgid(0, 0); // out of the way of Ctrl-C, and of a kill of our whole job
  prctl(PR_SET_NAME, "keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void keeper::keep(const duty& given, const std::function<verdict(const news&)>& on_waking) const {
  const int longest_sleep = given.longest_sleep ? static_cast<int>(given.longest_sleep->count()) : -1;
  bool has_input = false;
  while (!is_asked_to_end()) {
    const std::optional<siginfo_t> change = change_of(given.kept);
    const news now{change ? std::optional{ending_in(*change)} : std::nullopt, has_input};
    if (on_waking(now) == verdict::end) break;
    // Only now, since the group of a child that has been collected can no longer be killed by its number.
    if (change) collect(*change);

    pollfd watched[] = {{given.lifeline, POLLIN, 0},
                        {given.input != nullptr ? given.input->get() : -1, POLLIN, 0},
                        {signals_, POLLIN, 0}};
    poll(watched, std::size(watched), change ? 0 : longest_sleep); // more changes may be behind that one
    if (watched[0].revents != 0) break;
    has_input = watched[1].revents != 0;
  }
  kill_descendants(given.kept);
}

bool keeper::is_asked_to_end() const {
  signalfd_siginfo next{};
  return read(signals_, &next, sizeof next) > 0 && next.ssi_signo == SIGTERM;
}

void become_kept() {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

} // namespace dicegame
