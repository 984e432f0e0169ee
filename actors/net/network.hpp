// How actor systems reach each other: over TCP, with or without TLS, or over a socket pair.
#pragma once

#include "base/address.hpp"

#include <caf/fwd.hpp>

#include <filesystem>
#include <optional>

namespace dicegame::net {

/// Prepares a system for all that follows, and leaves its scheduler alone. A remote actor is then reported
/// down once its process has been silent for `limits::longest_silence`. With `tls_dir`, every TCP connection
/// needs a certificate from that folder's authority at both ends. Throws bad_input if the keys are unfit.
void enable_network(caf::actor_system_config& config, const std::optional<std::filesystem::path>& tls_dir);

/// Offers `published` at `where` until the system ends, and returns the address with its real port.
/// Throws bad_input for an address beyond loopback without TLS, and run_failure if the port cannot be had.
address listen(caf::actor_system& system, const caf::actor& published, const address& where);

/// The actor that the node at `where` offers now: nothing is cached. Blocks for `limits::connect_deadline` at
/// most, and throws run_failure. Any number of threads may call it at once.
caf::actor connect(caf::actor_system& system, const address& where);

/// Offers `published` on one end of a stream socket pair, and takes over that socket. Does not wait. The
/// other end must call `connect_over` within `limits::longest_silence`.
void serve_on(caf::actor_system& system, const caf::actor& published, int socket);

/// Like `connect`, for the other end of that pair, and never with TLS. Takes over the socket even if it
/// throws.
caf::actor connect_over(caf::actor_system& system, int socket);

} // namespace dicegame::net
