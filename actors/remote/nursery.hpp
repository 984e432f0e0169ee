// Child processes for `isolate`. They are forks of this one, so they have its plug-ins and linked players,
// and they talk to it over a socket pair that no other process can reach.
#pragma once

#include "base/files.hpp"
#include "games/catalogue.hpp"
#include "games/foul.hpp"

#include <sys/types.h>

namespace dicegame::actors {

/// The process and all that it started are killed when this is destroyed, or when we die.
struct child {
  /// Blocks for a moment, until its keeper has told how it ended.
  foul cause_of_death();

  descriptor socket;
  descriptor lifeline;
};

class nursery {
public:
  /// Forks the process that forks all children, so it must come before any actor's thread.
  explicit nursery(const catalogue& strategies);
  ~nursery();
  nursery(const nursery&) = delete;
  nursery& operator=(const nursery&) = delete;

  /// Safe on any thread. Throws run_failure.
  std::shared_ptr<child> start_child();

private:
  descriptor requests_;
  pid_t parent_of_all_ = -1;
};

} // namespace dicegame::actors
