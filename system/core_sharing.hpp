#pragma once

#include <sched.h>

#include <cstdint>

namespace dicegame {

/// For a thread and a process that take turns, and never run at once. The kernel wakes each on an idle core,
/// which takes several times as long as a short question, and loses the caches. This keeps both on one core.
class core_sharing {
public:
  explicit core_sharing(pid_t partner) : partner_(partner) {}

  /// While one lives, the two share the core that this thread is on, if the turn `is_short`.
  class turn {
  public:
    turn(core_sharing& both, bool is_short);
    ~turn();
    turn(const turn&) = delete;

  private:
    cpu_set_t usual_cores_{};
    bool is_bound_ = false;
  };

private:
  static constexpr int any_core = -1;

  pid_t partner_;
  int partners_core_ = any_core;
  std::uint64_t turns_ = 0;
};

} // namespace dicegame
