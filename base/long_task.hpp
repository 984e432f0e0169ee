// Work that may take long says here how far it has come, so that a waiting user can be told.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace dicegame {

/// Safe on any thread.
class long_task {
public:
  /// With 0 `steps`, their number is not known.
  long_task(const char* what, std::uint64_t steps);
  ~long_task();
  long_task(const long_task&) = delete;
  long_task& operator=(const long_task&) = delete;

  void advance(std::uint64_t steps = 1) { done_.fetch_add(steps, std::memory_order_relaxed); }

  /// Such as "finding the best play: 43%", for each kind of task that began before `time`. Oldest first.
  static std::vector<std::string> running_since(std::chrono::steady_clock::time_point time);

private:
  const char* what_;
  std::uint64_t steps_;
  std::atomic<std::uint64_t> done_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace dicegame
