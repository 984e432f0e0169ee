#include "system/net/opening.hpp"

#include "base/limits.hpp"

#include <openssl/ssl.h>

#include <arpa/inet.h>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>
#include <sys/socket.h>

namespace dicegame::net {
namespace {

using opening_buffer = std::array<std::uint8_t, limits::max_opening_bytes>;

bool is_tls_record(std::span<const std::uint8_t> bytes) {
  return (bytes[0] == SSL3_RT_HANDSHAKE || bytes[0] == SSL3_RT_ALERT) &&
         (bytes.size() == 1 || bytes[1] == SSL3_VERSION_MAJOR);
}

/// How a BASP header begins.
struct basp_prefix {
  enum : std::uint8_t { server_handshake, client_handshake } operation;
  std::array<std::uint8_t, 3> padding_and_flags;
  std::uint32_t big_endian_payload_size;
};

opening as_basp_handshake(std::span<const std::uint8_t> bytes) {
  basp_prefix prefix{};
  if (bytes.size() < sizeof prefix) return opening::gibberish;
  std::memcpy(&prefix, bytes.data(), sizeof prefix);
  const std::uint32_t payload_size = ntohl(prefix.big_endian_payload_size);
  // CAF follows a null pointer when a handshake has no payload.
  if (payload_size == 0 || payload_size > limits::max_handshake_bytes) return opening::gibberish;
  if (prefix.padding_and_flags != std::array<std::uint8_t, 3>{}) return opening::gibberish;
  if (prefix.operation == basp_prefix::server_handshake) return opening::basp_server;
  return prefix.operation == basp_prefix::client_handshake ? opening::basp_client : opening::gibberish;
}

} // namespace

opening peek_at_opening(const descriptor& socket) {
  opening_buffer buffer;
  const auto count = ::recv(socket.get(), buffer.data(), buffer.size(), MSG_PEEK | MSG_DONTWAIT);
  if (count < 0 && errno == EAGAIN) return opening::nothing_yet;
  if (count <= 0) return opening::hung_up;
  const auto bytes = std::span{buffer}.first(static_cast<std::size_t>(count));
  return is_tls_record(bytes) ? opening::tls : as_basp_handshake(bytes);
}

void report_tls_mismatch(const descriptor& socket) {
  // Closing a socket with unread bytes resets the connection, which could lose the alert.
  opening_buffer unread;
  ::recv(socket.get(), unread.data(), unread.size(), MSG_DONTWAIT);
  // The record's type, version and length, then its two bytes.
  constexpr std::array<std::uint8_t, 7> alert{
      SSL3_RT_ALERT, TLS1_2_VERSION_MAJOR,         TLS1_2_VERSION_MINOR, 0, 2,
      SSL3_AL_FATAL, TLS1_AD_INSUFFICIENT_SECURITY};
  ::send(socket.get(), alert.data(), alert.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

} // namespace dicegame::net
