#include "system/net/waiting.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <limits>
#include <sys/eventfd.h>
#include <unistd.h>

namespace dicegame::net {

flag::flag() : event_{::eventfd(0, EFD_CLOEXEC)} {
  if (!event_)
    throw run_failure{fmt::format("cannot use the network: {}; raise `ulimit -n`", last_system_error())};
}

void flag::raise() const {
  ::eventfd_write(get(), 1);
}

bool flag::raised() const {
  return is_ready(get(), POLLIN);
}

bool wait_for(int watched, short events, clock::time_point deadline) {
  pollfd one{watched, events, 0};
  // A peer that always has one more byte ready must not outlast the deadline.
  return clock::now() < deadline && poll_until({&one, 1}, deadline);
}

bool poll_until(std::span<pollfd> watched, clock::time_point deadline) {
  for (;;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - clock::now()).count();
    const auto timeout = std::clamp<std::int64_t>(left, 0, std::numeric_limits<int>::max());
    const int ready = ::poll(watched.data(), watched.size(), static_cast<int>(timeout));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool is_ready(int watched, short events) {
  pollfd one{watched, events, 0};
  return poll_until({&one, 1}, clock::now());
}

} // namespace dicegame::net
