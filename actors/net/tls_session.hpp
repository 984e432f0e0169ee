// A session of CAF's OpenSSL module, with a handshake that can be finished before CAF's event loop gets it.
// Left to that loop, a peer that stalls in the handshake makes it spin.
#pragma once

#include "base/files.hpp"

#include <caf/fwd.hpp>

#include <cstddef>
#include <memory>
#include <optional>

namespace caf::openssl {
class session;
}

namespace dicegame::net {

enum class handshake {
  unfinished,
  done,
  foreign_certificate,
  peer_is_plain,
  gibberish,
  hung_up,
  keys_unreadable
};

/// Never blocks, and does not own its socket.
class tls_session {
public:
  enum class side { client, server };

  tls_session(caf::actor_system& system, int socket, side ours);
  ~tls_session();

  /// While this says `unfinished`, call it again whenever the socket is readable.
  handshake shake_hands();

  /// How many bytes were moved, perhaps 0; nothing once the connection is lost.
  std::optional<std::size_t> read(void* buffer, std::size_t size);
  std::optional<std::size_t> write(const void* buffer, std::size_t size);

  /// Whether `size` bytes are already decrypted. The socket will not signal those.
  bool holds(std::size_t size);

private:
  caf::actor_system& system_;
  int socket_;
  side side_;
  std::unique_ptr<caf::openssl::session> session_;
};

/// A connected socket, and the session that encrypts it, if any.
struct channel {
  descriptor socket;
  std::unique_ptr<tls_session> tls = nullptr;
};

} // namespace dicegame::net
