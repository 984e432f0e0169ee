#pragma once

#include <array>
#include <csignal>

namespace dicegame {

/// While one lives, Ctrl-C and its like wait, so that this thread can unwind and remove its files first.
class deferred_interruptions {
public:
  struct interrupted {};

  deferred_interruptions() {
    sigset_t deferred;
    sigemptyset(&deferred);
    for (const int each : signals)
      if (struct sigaction now{}; sigaction(each, nullptr, &now) == 0 && now.sa_handler == SIG_DFL)
        sigaddset(&deferred, each);
    pthread_sigmask(SIG_BLOCK, &deferred, &before_);
  }

  /// One that has been waiting now ends the process.
  ~deferred_interruptions() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  deferred_interruptions(const deferred_interruptions&) = delete;

  static void throw_if_any() {
    sigset_t waiting;
    sigpending(&waiting);
    for (const int each : signals)
      if (sigismember(&waiting, each) == 1) throw interrupted{};
  }

private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};

  sigset_t before_{};
};

} // namespace dicegame
