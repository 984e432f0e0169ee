#pragma once

#include <sys/types.h>

#include <chrono>

namespace dicegame {

/// How long a program has owed answers, less the time in which it only waited for a core.
class thinking_clock {
public:
  /// Of a process group.
  explicit thinking_clock(pid_t group) : group_(group) {}

  void add(std::chrono::nanoseconds waited, bool is_charged);
  void note_answer() { silence_ = {}; }

  std::chrono::nanoseconds silence() const { return silence_; }
  std::chrono::nanoseconds charged() const { return charged_; }
  /// Lately. If not, it was asleep or waiting for input.
  bool is_computing() const { return is_computing_; }
  /// At this instant, or waiting to.
  bool is_running() const;

private:
  pid_t group_;
  std::chrono::nanoseconds silence_{0};
  std::chrono::nanoseconds charged_{0};
  std::chrono::nanoseconds since_look_{0};
  std::chrono::nanoseconds running_{0}; // these two are the kernel's totals, at the last look
  std::chrono::nanoseconds queueing_{0};
  bool is_computing_ = true;
};

} // namespace dicegame
