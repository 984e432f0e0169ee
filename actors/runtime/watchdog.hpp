// Notices a handler that never returns. Nothing can stop one, so all that is left is to name its player.
#pragma once

#include "actors/setup.hpp"

#include <atomic>
#include <deque>
#include <mutex>

namespace dicegame::actors {

class watchdog {
  struct post;

public:
  /// The player on whose behalf a job runs. Null if that is not known.
  using owner = std::shared_ptr<const seat_setup>;

  /// The calling thread is watched from now on.
  void watch_this_thread();

  /// Of the code that this thread is running. It also owns each job that it wakes, such as a helper actor's.
  static owner current_owner();
  /// The scheduler calls these around each job, and our own actors vouch for theirs.
  static void job_begins(owner woken_by);
  static void job_is_ours();

  /// For one actor's calls into a turn game's rules, on whatever thread.
  struct rules_post {
    detail::rules_progress progress;
    std::function<void(const rules_post&)> on_hang;
    std::atomic<int> crash = 0; // the signal that stopped their thread
    std::atomic<bool> is_busy = false;
    std::pair<std::uint64_t, const void*> seen;
    std::chrono::microseconds stalled{0};

    /// While one lives, the rules are running.
    struct busy {
      explicit busy(rules_post& watched) : post(watched) {
        post.progress.at(0, nullptr);
        post.progress.beat();
        post.is_busy.store(true, std::memory_order_relaxed);
        rules_here = &post;
      }
      ~busy() {
        rules_here = nullptr;
        post.is_busy.store(false, std::memory_order_relaxed);
      }
      rules_post& post;
    };
  };

  /// From now on a crash in any rules only stops their thread, and is then found as a hang is.
  static void catch_crashes();
  /// For as long as it lives.
  void watch_rules(const std::shared_ptr<rules_post>& post);

  enum class finding { none, known_code_hangs, someone_hangs };
  /// Call it at intervals of `tick`. It counts ticks rather than reading a clock, so that a process that was
  /// suspended blames no one. For a player or rules that hang, it calls that table's `on_hang`.
  finding inspect(std::chrono::microseconds tick);
  bool has_found_hang() const { return has_found_hang_; }
  /// Whether code that is not this player's has kept a thread for a while, so that its own may have to wait.
  bool is_held_up(const seat_setup& seat) const;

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
  enum class running { ours, custom, helper, unknown };

  struct post {
    std::atomic<running> what{running::ours};
    std::atomic<std::uint64_t> serial{0}; // changes whenever the thread makes progress
    mutable std::mutex mutex;
    owner suspect;                                // for `custom` and `helper`
    std::chrono::microseconds longest_timeout{0}; // of all that have run here

    std::uint64_t serial_seen = 0;
    std::chrono::microseconds stalled{0};

    void start(running next);
    void start(running next, owner whose);
  };

  bool finds_rules_hanging(std::chrono::microseconds tick);

  static thread_local post* here;
  static inline thread_local rules_post* rules_here = nullptr;

  mutable std::mutex mutex_;
  std::deque<post> posts_;
  std::vector<std::weak_ptr<rules_post>> rules_posts_;
  bool are_rules_stalled_ = false;
  bool has_found_hang_ = false;
};

} // namespace dicegame::actors
