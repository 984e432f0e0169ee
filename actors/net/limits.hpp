// Every limit of the connection layer.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace dicegame::net::limits {

/// How often each end of a connection says that it is alive, and checks that the other has.
constexpr std::chrono::milliseconds heartbeat_interval{500};

/// A peer that has sent nothing for this long is down.
constexpr std::chrono::seconds longest_silence{5};

/// For all of one attempt to connect: the name lookup, TCP, TLS and CAF's handshake.
constexpr std::chrono::seconds connect_deadline{4};

/// For a new client to finish its TLS handshake or, on a plain port, to begin CAF's.
constexpr std::chrono::seconds admission_deadline{4};

/// Clients that a port holds before admitting them. Well under the usual 1,024 descriptors of a process.
constexpr std::size_t max_waiting_clients = 256;

/// Connections that the kernel holds for a port before we accept them.
constexpr int listen_backlog = 1024;

/// The rest that a port takes when the process is out of descriptors.
constexpr std::chrono::milliseconds accept_pause{100};

/// CAF allocates whatever a header announces. A real handshake is under 100 bytes.
constexpr std::uint32_t max_handshake_bytes = 1024;

/// How much of a peer's first message we look at, or discard before refusing it.
constexpr std::size_t max_opening_bytes = 4096;

constexpr std::chrono::days certificate_lifetime{3650};

/// Certificates start this far in the past, so that a machine with a slow clock accepts them.
constexpr std::chrono::days certificate_backdating{1};

} // namespace dicegame::net::limits
