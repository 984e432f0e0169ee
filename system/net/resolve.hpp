// From a host's name to its numeric addresses, under a deadline.
#pragma once

#include "base/address.hpp"
#include "system/net/waiting.hpp"

#include <sys/socket.h>
#include <vector>

namespace dicegame::net {

struct endpoint {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }
  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
  int family() const { return storage.ss_family; }
  std::uint16_t port() const;
  bool is_loopback() const;
};

/// At least one endpoint, IPv4 first, or else throws run_failure.
std::vector<endpoint> resolve(const address& where, clock::time_point deadline);

} // namespace dicegame::net
