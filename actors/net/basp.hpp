// Handing a connection to CAF's BASP broker, which carries all messages from then on.
// These go around the middleman actor: it connects without a deadline, one peer at a time, and answers from
// a cache that can name a node long dead.
#pragma once

#include "actors/net/tls_session.hpp"
#include "system/net/waiting.hpp"

#include <caf/fwd.hpp>

#include <vector>

namespace dicegame::net::basp {

/// Offers `published` to the client at the other end. Does not wait.
void serve(caf::actor_system& system, channel line, const caf::actor& published);

/// The actor that the server at the other end offers, or the error that CAF met.
caf::expected<caf::actor> join(caf::actor_system& system, channel line, clock::time_point deadline);

/// The first message of a BASP client. A server does not mind hearing it twice.
std::vector<char> client_handshake(caf::actor_system& system);

} // namespace dicegame::net::basp
