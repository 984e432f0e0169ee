// Notices a handler that has crashed or never returns. Its thread is lost either way, so all that is left is
// to say whose it was.
#pragma once

#include "actors/setup.hpp"
#include "games/turns/rules_watch.hpp"

#include <atomic>
#include <deque>
#include <mutex>

namespace dicegame::actors {

class watchdog {
  struct post;

public:
  /// The player on whose behalf a job runs. Null if that is not known.
  using owner = std::shared_ptr<const seat_setup>;

  /// In the process of an isolated player, a crash is left to its keeper, which also has its last output.
  explicit watchdog(bool is_isolated) : is_isolated_(is_isolated) {}

  /// The calling thread is watched from now on.
  void watch_this_thread();

  /// Of the code that this thread is running. It also owns each job that it wakes, such as a helper actor's.
  static owner current_owner();
  /// The scheduler calls these around each job, and our own actors vouch for theirs.
  static void job_begins(owner woken_by);
  static void job_is_ours();

  /// For one actor's calls into a turn game's rules, on whatever thread.
  struct rules_post {
    turns::rules_watch watch;
    shared_table table;
    std::shared_ptr<const turns::table_rules> rules;
  };

  /// For as long as it lives.
  void watch_rules(const std::shared_ptr<rules_post>& post);

  enum class finding { none, at_a_table, elsewhere };
  /// Call it at intervals of `tick`. It counts ticks rather than reading a clock, so that a process that was
  /// suspended blames no one. For a player or rules that hang or crash, it calls that table's `on_hang`.
  finding inspect(std::chrono::microseconds tick);
  /// What it has found, and in whose code. Empty until then.
  const std::string& report() const { return report_; }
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
    crash_slot crash;
    bool traps_crashes = true;

    std::uint64_t serial_seen = 0;
    std::chrono::microseconds stalled{0};

    void start(running next);
    void start(running next, owner whose);
  };

  bool finds_rules_stopped(std::chrono::microseconds tick);
  void blame_player(const post& stopped);

  static thread_local post* here;

  bool is_isolated_;
  mutable std::mutex mutex_;
  std::deque<post> posts_;
  std::vector<std::weak_ptr<rules_post>> rules_posts_;
  bool are_rules_stalled_ = false;
  std::string report_;
};

} // namespace dicegame::actors
