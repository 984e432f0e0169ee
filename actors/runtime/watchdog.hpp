// Notices a handler that never returns. Nothing can stop one, so all that is left is to name its player.
#pragma once

#include "actors/setup.hpp"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <optional>

namespace dicegame::actors {

class watchdog {
  struct post;

public:
  /// The calling thread is watched from now on.
  void watch_this_thread();

  /// The scheduler calls these around each job, and our own actors vouch for theirs.
  static void job_begins();
  static void job_is_ours();

  /// Call it at intervals of `tick`. It counts ticks rather than reading a clock, so that a process that was
  /// suspended blames no one. If it finds a hang, it calls that table's `on_hang` and returns true.
  bool inspect(std::chrono::microseconds tick);

  /// While one lives, the thread is running a custom player's code.
  class guard {
  public:
    explicit guard(const seat_setup& seat);
    ~guard();
    guard(const guard&) = delete;
    guard& operator=(const guard&) = delete;

    /// The code has returned, and is about to be called again.
    static void renew();
  };

private:
  enum class running { ours, unknown, custom };

  struct post {
    std::atomic<running> what{running::ours};
    std::atomic<std::uint64_t> serial{0}; // changes whenever the thread makes progress

    std::mutex mutex;
    std::optional<seat_setup> last_custom; // also the suspect for an actor that is not ours

    std::uint64_t serial_seen = 0;
    std::chrono::microseconds stalled{0};

    void start(running next);
  };

  static thread_local post* here;

  std::mutex mutex_;
  std::deque<post> posts_;
};

} // namespace dicegame::actors
