#pragma once

#include <sys/types.h>

#include <chrono>
#include <vector>

namespace dicegame {

/// How long a program has owed answers, less the time in which it only waited for a core.
class thinking_clock {
public:
  /// Of a process group.
  explicit thinking_clock(pid_t group) : group_(group) {}

  /// How long the caller may wait for the program before it calls `add`.
  std::chrono::milliseconds longest_wait() const;
  void add(std::chrono::nanoseconds waited, bool is_charged, bool is_still_silent);
  void note_answer() { silence_ = {}; }

  std::chrono::nanoseconds silence() const { return silence_; }
  std::chrono::nanoseconds charged() const { return charged_; }
  /// Lately. If not, it was asleep or waiting for input.
  bool is_computing() const { return is_computing_; }
  /// At this instant, or waiting to.
  bool is_running() const;

private:
  /// As the kernel has them, or 0 where it does not say.
  struct totals {
    std::chrono::nanoseconds running{0}; // these two are of the threads that are alive
    std::chrono::nanoseconds queueing{0};
    std::chrono::nanoseconds all_running{0}; // of those that have ended too
  };

  totals read_totals() const;
  /// In the `span` since the last look.
  std::chrono::nanoseconds time_without_core(std::chrono::nanoseconds span);

  pid_t group_;
  std::chrono::nanoseconds silence_{0};
  std::chrono::nanoseconds charged_{0};
  std::chrono::nanoseconds since_look_{0};
  totals totals_; // at the last look
  bool is_computing_ = true;

  bool has_short_threads_ = false; // or short processes
  std::chrono::nanoseconds until_sample_{0};
  std::vector<bool> runnable_samples_; // since the last look
};

} // namespace dicegame
