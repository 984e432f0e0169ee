#include "actors/net/tls_session.hpp"

#include <caf/actor_system_config.hpp>
#include <caf/openssl/session.hpp>
#include <openssl/err.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace dicegame::net {
namespace {

using caf::io::network::rw_state;

handshake cause_of_failure() {
  auto cause = handshake::hung_up;
  while (const auto error = ERR_get_error()) {
    if (ERR_GET_LIB(error) != ERR_LIB_SSL) continue;
    const int reason = ERR_GET_REASON(error);
    if (reason == SSL_R_CERTIFICATE_VERIFY_FAILED)
      cause = handshake::foreign_certificate;
    else if (reason == SSL_R_TLSV1_ALERT_INSUFFICIENT_SECURITY)
      cause = handshake::peer_is_plain;
    else if (reason != SSL_R_UNEXPECTED_EOF_WHILE_READING && cause == handshake::hung_up)
      cause = handshake::gibberish;
  }
  return cause;
}

// OpenSSL keeps one queue of errors for each thread, and CAF never empties it. What one broken connection
// leaves there would make every healthy one on the thread look broken too.
void forget_earlier_errors() {
  ERR_clear_error();
}

// CAF leaks its context when it finds that out itself.
bool can_read_keys(const caf::actor_system_config& config) {
  return std::ranges::all_of(
      std::array{&config.openssl_cafile, &config.openssl_certificate, &config.openssl_key},
      [](const std::string* file) { return access(file->c_str(), R_OK) == 0; });
}

} // namespace

tls_session::tls_session(caf::actor_system& system, int socket, side ours)
    : system_{system}, socket_{socket}, side_{ours} {}

tls_session::~tls_session() = default;

handshake tls_session::shake_hands() {
  forget_earlier_errors();
  if (!session_) {
    if (!can_read_keys(system_.config())) return handshake::keys_unreadable;
    try {
      session_ = caf::openssl::make_session(system_, socket_, side_ == side::server);
    } catch (const std::runtime_error&) { // CAF reads the key files again for each session
      return handshake::keys_unreadable;
    }
    if (!session_) return cause_of_failure();
  }
  // An empty read drives the handshake, and is "indeterminate" only once that is over.
  std::size_t count = 0;
  const rw_state state = session_->read_some(count, socket_, nullptr, 0);
  if (state == rw_state::failure) return cause_of_failure();
  return state == rw_state::indeterminate ? handshake::done : handshake::unfinished;
}

std::optional<std::size_t> tls_session::read(void* buffer, std::size_t size) {
  forget_earlier_errors();
  std::size_t count = 0;
  if (session_->read_some(count, socket_, buffer, size) == rw_state::failure) return std::nullopt;
  return count;
}

std::optional<std::size_t> tls_session::write(const void* buffer, std::size_t size) {
  forget_earlier_errors();
  std::size_t count = 0;
  if (session_->write_some(count, socket_, buffer, size) == rw_state::failure) return std::nullopt;
  return count;
}

bool tls_session::holds(std::size_t size) {
  return session_->must_read_more(socket_, size);
}

} // namespace dicegame::net
