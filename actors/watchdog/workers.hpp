// Whose code each worker of the scheduler is running. The workers note that themselves, and the watchdog
// looks on.
#pragma once

#include "actors/watchdog/stoppage.hpp"
#include "base/crashes.hpp"

#include <atomic>
#include <deque>
#include <mutex>

namespace dicegame::actors {

/// The player on whose behalf a job runs. Null if that is not known.
using job_owner = std::shared_ptr<const seat_setup>;

bool is_seat(const job_owner& owner, const seat_setup& seat);

/// One worker at one moment.
struct worker_activity {
  /// A `helper` is an actor that a player has spawned. An `unknown` job may be one too, woken by a timer.
  enum class code { ours, player, helper, unknown };

  /// Blames the owner, whose code `did` something. The `remedy` is left out if the player is isolated
  /// already.
  stoppage blame_owner(const std::string& did, const std::string& remedy) const;

  code running = code::ours;
  job_owner owner;                              // of a `player` or a `helper`
  std::uint64_t progress = 0;                   // changes whenever the worker gets on
  int crash_signal = 0;                         // 0 unless it has crashed
  std::chrono::microseconds longest_timeout{0}; // of all the players that have run on it
  bool is_isolated = false;
};

class worker_list {
public:
  /// In the process of an isolated player, a crash is left to its keeper, which also has its last output.
  explicit worker_list(bool is_isolated) : is_isolated_(is_isolated) {}

  void add_this_thread();

  /// In the order in which they were added.
  std::vector<worker_activity> look() const;

  /// What one worker has noted.
  struct notes {
    void start(worker_activity::code next);
    void start(worker_activity::code next, job_owner whose);

    std::atomic<worker_activity::code> running{worker_activity::code::ours};
    std::atomic<std::uint64_t> progress{0};
    crash_slot crash;
    bool traps_crashes = true;

    mutable std::mutex mutex; // for the two below
    job_owner owner;
    std::chrono::microseconds longest_timeout{0};
  };

private:
  bool is_isolated_;
  mutable std::mutex mutex_;
  std::deque<notes> workers_;
};

namespace this_worker {

/// Whose code this thread is running. That player also owns each job that the code wakes, such as a helper
/// actor's.
job_owner owner();

/// The scheduler calls this before each job.
void begins_job(job_owner woken_by);

/// The scheduler calls this after each job, and our own actors as they resume.
void runs_our_code();

/// While one lives, the thread is running a custom player's code.
class runs_player {
public:
  explicit runs_player(const seat_setup& seat);
  ~runs_player() { runs_our_code(); }
  runs_player(const runs_player&) = delete;
  runs_player& operator=(const runs_player&) = delete;

  /// The code has returned, and is about to be called again.
  static void again();
};

} // namespace this_worker
} // namespace dicegame::actors
