// Opening TCP sockets. CAF's own functions block without a deadline, and do not say why they failed.
// Every socket made here is non-blocking and closed on exec.
#pragma once

#include "base/address.hpp"
#include "system/net/resolve.hpp"
#include "system/net/waiting.hpp"

#include <cstdint>

namespace dicegame::net {

/// Listens on the first of `where`'s endpoints that this machine has, or throws run_failure.
descriptor open_port(const address& where, std::span<const endpoint> endpoints);

std::uint16_t port_of(const descriptor& socket);

/// An empty descriptor, with errno set, if no client could be taken.
descriptor accept_client(const descriptor& port);

/// Connects to the first of `where`'s endpoints that answers, or throws run_failure.
descriptor dial(const address& where, clock::time_point deadline);

} // namespace dicegame::net
