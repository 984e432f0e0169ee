// Peers on loopback that are not actor systems: rude clients, impostors and a link that can be cut.
#pragma once

#include "base/limits.hpp"
#include "system/net/tcp.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <fcntl.h>
#include <netinet/in.h>
#include <string>
#include <sys/socket.h>
#include <thread>

namespace dicegame::net::test {

inline const address any_port{"127.0.0.1", 0};

inline constexpr std::chrono::seconds patience{120}; // only a hang takes this long

inline clock::time_point a_while() {
  return clock::now() + patience;
}

inline descriptor blocking(descriptor socket) {
  ::fcntl(socket.get(), F_SETFL, 0);
  return socket;
}

inline descriptor raw_client(const address& where) {
  return blocking(dial(where, a_while()));
}

inline void say(const descriptor& socket, std::string_view bytes) {
  ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

/// Empty once the peer has hung up.
inline std::string hear(const descriptor& socket) {
  std::array<char, 4096> buffer{};
  const auto count = ::recv(socket.get(), buffer.data(), buffer.size(), 0);
  return {buffer.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

inline bool gets_hung_up_on(const descriptor& socket) {
  const auto deadline = a_while();
  while (wait_for(socket.get(), POLLIN, deadline))
    if (hear(socket).empty()) return true;
  return false;
}

/// Says nothing unless the test does.
struct raw_port {
  descriptor socket = open_port(any_port, resolve(any_port, a_while()));
  address where{any_port.host, port_of(socket)};

  descriptor next_client() const {
    wait_for(socket.get(), POLLIN, a_while());
    return blocking(accept_client(socket));
  }
};

/// A port that is ours, so that no one else can be listening on it.
struct closed_port {
  closed_port() {
    const endpoint local = resolve(any_port, a_while()).front();
    if (::bind(socket.get(), local.get(), local.size) == 0) where.port = port_of(socket);
  }

  descriptor socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  address where = any_port;
};

/// Carries one connection to `target`.
class relay {
public:
  explicit relay(const address& target) : thread_{[this, target] { carry(target); }} {}
  ~relay() {
    finished_.raise();
    thread_.join();
  }

  const address& where() const { return port_.where; }

  /// Passes on all but the last byte of what comes next, and then nothing in either direction. To each end,
  /// that is a peer frozen in the middle of a record.
  void freeze() { freezing_ = true; }

private:
  void carry(const address& target) {
    const std::array<descriptor, 2> ends{port_.next_client(), raw_client(target)};
    std::array<pollfd, 3> watched{
        {{ends[0].get(), POLLIN, 0}, {ends[1].get(), POLLIN, 0}, {finished_.get(), POLLIN, 0}}};
    while (poll_until(watched, clock::time_point::max()) && !finished_.raised()) {
      const std::size_t from = watched[0].revents != 0 ? 0 : 1;
      std::string bytes = hear(ends[from]);
      if (bytes.empty()) return;
      if (freezing_) {
        bytes.pop_back();
        watched[0].fd = watched[1].fd = -1;
      }
      say(ends[1 - from], bytes);
    }
  }

  raw_port port_;
  flag finished_;
  std::atomic<bool> freezing_ = false;
  std::thread thread_;
};

} // namespace dicegame::net::test
