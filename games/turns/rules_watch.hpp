// Notices rules that crash or hang, and says where.
#pragma once

#include "base/crashes.hpp"
#include "games/rules_fault.hpp"
#include "games/turns/position.hpp"

#include <chrono>
#include <utility>

namespace dicegame::turns {

/// Rules that run in another process throw this if they crash or hang there.
struct rules_lost : detail::broken_rule {
  using broken_rule::broken_rule;
};

/// One thread calls the rules, and another looks on.
class rules_watch {
public:
  /// While one lives, its thread is running the rules.
  class busy {
  public:
    explicit busy(rules_watch& watch)
        : watch_(watch), outer_watch_(std::exchange(of_this_thread, &watch)),
          outer_trap_(trap_crashes(&watch.crash_)) {
      watch_.progress.at(0, nullptr);
      watch_.progress.beat();
      watch_.is_busy_.store(true, std::memory_order_relaxed);
    }
    ~busy() {
      trap_crashes(outer_trap_);
      of_this_thread = outer_watch_;
      watch_.is_busy_.store(false, std::memory_order_relaxed);
    }
    busy(const busy&) = delete;

  private:
    rules_watch& watch_;
    rules_watch* outer_watch_;
    crash_slot* outer_trap_;
  };

  /// For rules that wait for another process, and time it themselves.
  static void beat_on_this_thread() {
    if (of_this_thread != nullptr) of_this_thread->progress.beat();
  }

  // Each of these two gives a cause, once there is one.
  std::optional<std::string> crash() const;
  /// Call it at intervals of `tick`.
  std::optional<std::string> look_for_hang(std::chrono::microseconds tick);

  /// Whether the rules made no progress between the last two looks.
  bool is_stalled() const { return stalled_.count() > 0; }

  detail::rules_progress progress;

private:
  static inline thread_local rules_watch* of_this_thread = nullptr;

  crash_slot crash_;
  std::atomic<bool> is_busy_ = false;
  std::pair<std::uint64_t, const void*> seen_;
  std::chrono::microseconds stalled_{0};
};

/// `cause` completes "the rules of X", and `progress` tells the position.
rules_fault fault_in(const table_rules& rules, const detail::rules_progress& progress,
                     const std::string& cause);
/// The same, inside a `catch` of what the rules threw.
rules_fault fault_being_thrown(const table_rules& rules, const detail::rules_progress& progress);

/// For calls into the rules from outside any table. Throws what `work` throws, and rules_stopped if the rules
/// crash or hang. `work` is then left on its thread, so it must own whatever it uses, and `watch` too.
void run_watched(const table_rules& rules, rules_watch& watch, std::function<void()> work);
/// The same, but what the rules throw becomes a rules_failure. bad_input passes as it is.
void run_blaming_rules(const table_rules& rules, rules_watch& watch, std::function<void()> work);

} // namespace dicegame::turns
