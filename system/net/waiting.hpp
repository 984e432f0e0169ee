// Waiting for file descriptors, under a deadline.
#pragma once

#include "base/files.hpp"

#include <chrono>
#include <poll.h>
#include <span>

namespace dicegame::net {

using clock = std::chrono::steady_clock;

/// A flag that one thread raises for good, and that others can wait for along with their sockets.
class flag {
public:
  flag();

  void raise() const;
  bool raised() const;
  int get() const { return event_.get(); }

private:
  descriptor event_;
};

/// Whether `events` came about in time.
bool wait_for(int watched, short events, clock::time_point deadline);

/// `poll`, with a deadline that signals do not shorten. Returns whether anything is ready.
bool poll_until(std::span<pollfd> watched, clock::time_point deadline);

bool is_ready(int watched, short events);

} // namespace dicegame::net
