// Child processes for `isolate`. They are forks of this one, so they have its plug-ins and linked players,
// and they talk to it over a socket pair that no other process can reach.
#pragma once

#include "base/files.hpp"
#include "base/foul.hpp"

#include <sys/types.h>

#include <functional>

namespace dicegame {

/// The process and all that it started are killed when this is destroyed, or when we die.
struct child {
  /// Blocks for a moment, until its keeper has told how it ended.
  foul cause_of_death();

  descriptor socket;
  descriptor lifeline;
};

class child_launcher {
public:
  /// What a child does with its end of the socket pair.
  using serving = std::function<void(descriptor socket)>;

  /// Forks the process that forks all children, so it must come before any actor's thread.
  explicit child_launcher(const serving& serve);
  ~child_launcher();
  child_launcher(const child_launcher&) = delete;
  child_launcher& operator=(const child_launcher&) = delete;

  /// Safe on any thread. Throws run_failure.
  std::shared_ptr<child> start_child();

private:
  descriptor requests_;
  pid_t parent_of_all_ = -1;
};

} // namespace dicegame
