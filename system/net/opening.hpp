// Telling from a peer's first bytes what it speaks, before CAF trusts them.
#pragma once

#include "base/files.hpp"

namespace dicegame::net {

/// BASP is CAF's protocol between actor systems.
enum class opening { nothing_yet, hung_up, tls, basp_client, basp_server, gibberish };

/// Leaves the bytes in the socket, and does not wait for any.
opening peek_at_opening(const descriptor& socket);

/// Tells a client that only one of us uses TLS, with TLS's "insufficient security" alert. A TLS client gets
/// the alert's name from OpenSSL, and a plain one sees that we answered in TLS.
void report_tls_mismatch(const descriptor& socket);

} // namespace dicegame::net
