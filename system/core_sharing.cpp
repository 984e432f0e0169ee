#include "system/core_sharing.hpp"

namespace dicegame {

// A call that fails costs only speed.
core_sharing::turn::turn(core_sharing& both, bool is_short) {
  constexpr std::uint64_t turns_between_free_ones = 256; // in which the kernel can part two pairs on one core
  const bool is_free = !is_short || ++both.turns_ % turns_between_free_ones == 0;
  if (sched_getaffinity(0, sizeof usual_cores_, &usual_cores_) != 0) return;
  const int core = is_free ? any_core : sched_getcpu();
  cpu_set_t cores = usual_cores_;
  if (core != any_core) {
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    is_bound_ = sched_setaffinity(0, sizeof cores, &cores) == 0;
  }
  if (both.partners_core_ != core) sched_setaffinity(both.partner_, sizeof cores, &cores);
  both.partners_core_ = core;
}

core_sharing::turn::~turn() {
  if (is_bound_) sched_setaffinity(0, sizeof usual_cores_, &usual_cores_);
}

} // namespace dicegame
