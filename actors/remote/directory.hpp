#pragma once

#include <caf/actor.hpp>

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace dicegame::actors {

/// An actor system's connections to nodes. There is one to each, whatever sits or plays there. Safe on any
/// thread.
class node_directory {
public:
  struct attempt {
    caf::actor node = {}; // null if it failed
    std::string offers = {};
    std::string failure = {};
  };

  explicit node_directory(caf::actor_system& system) : system_(system) {}

  /// Blocks, unless the node has been reached before.
  attempt reach(const std::string& name);

  /// Null unless it has been reached.
  caf::actor known(const std::string& name) { return last_attempt(name).node; }

  /// For a node that is down, so that the next to ask for it connects again.
  void forget(const std::string& name, const caf::actor& dead);

private:
  using clock = std::chrono::steady_clock;

  struct entry {
    attempt last;
    std::mutex connecting;
    clock::time_point failed_at = clock::time_point::min();
    std::atomic<clock::time_point> awaited_until = clock::time_point::min();
  };

  attempt last_attempt(const std::string& name);
  entry& entry_for(const std::string& name);

  caf::actor_system& system_;
  std::mutex mutex_;
  std::map<std::string, entry> entries_;
};

} // namespace dicegame::actors
