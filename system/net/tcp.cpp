#include "system/net/tcp.hpp"

#include "base/limits.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <netinet/in.h>
#include <netinet/tcp.h>

namespace dicegame::net {
namespace {

constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

void switch_on(const descriptor& socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket.get(), level, option, &on, sizeof on);
}

struct attempt {
  descriptor socket;
  int error = 0;
};

attempt new_socket(const endpoint& kind) {
  descriptor socket{::socket(kind.family(), SOCK_STREAM | socket_flags, 0)};
  if (!socket) return {descriptor{}, errno};
  switch_on(socket, IPPROTO_TCP, TCP_NODELAY); // accepted sockets inherit it
  return {std::move(socket)};
}

attempt try_to_listen(const endpoint& local) {
  attempt made = new_socket(local);
  if (made.error != 0) return made;
  switch_on(made.socket, SOL_SOCKET, SO_REUSEADDR); // or a restarted node waits a minute for its port
  if (::bind(made.socket.get(), local.get(), local.size) != 0 ||
      ::listen(made.socket.get(), limits::listen_backlog) != 0)
    made.error = errno;
  return made;
}

attempt try_to_connect(const endpoint& remote, clock::time_point deadline) {
  attempt made = new_socket(remote);
  if (made.error != 0) return made;
  socklen_t size = sizeof made.error;
  if (::connect(made.socket.get(), remote.get(), remote.size) != 0 && errno != EINPROGRESS)
    made.error = errno;
  else if (!wait_for(made.socket.get(), POLLOUT, deadline))
    made.error = ETIMEDOUT;
  else
    ::getsockopt(made.socket.get(), SOL_SOCKET, SO_ERROR, &made.error, &size);
  return made;
}

bool is_not_ours(int error) {
  return error == EADDRNOTAVAIL || error == EAFNOSUPPORT;
}

std::string why_not_listening(int error) {
  if (is_not_ours(error))
    return "that is not an address of this machine; give one that is, or 0.0.0.0 for all of them";
  if (error == EADDRINUSE)
    return "the port is in use; stop what is using it, or choose another (port 0 picks a free one)";
  if (error == EACCES) return "this user may not open that port; choose one above 1023";
  return std::strerror(error);
}

std::string why_not_connected(int error) {
  if (error == ECONNREFUSED)
    return "nothing is listening there; start `dicegame node` on that machine, or check the port";
  if (error == ETIMEDOUT || error == EHOSTUNREACH || error == ENETUNREACH)
    return "the machine cannot be reached; check the address, the network and any firewall";
  return std::strerror(error);
}

} // namespace

descriptor open_port(const address& where, std::span<const endpoint> endpoints) {
  attempt last;
  for (const endpoint& local : endpoints) {
    last = try_to_listen(local);
    if (last.error == 0) return std::move(last.socket);
    if (!is_not_ours(last.error)) break;
  }
  throw run_failure{fmt::format("cannot listen on {}: {}", to_string(where), why_not_listening(last.error))};
}

std::uint16_t port_of(const descriptor& socket) {
  endpoint local;
  ::getsockname(socket.get(), local.get(), &local.size);
  return local.port();
}

descriptor accept_client(const descriptor& port) {
  return descriptor{::accept4(port.get(), nullptr, nullptr, socket_flags)};
}

descriptor dial(const address& where, clock::time_point deadline) {
  const auto endpoints = resolve(where, deadline);
  auto untried = std::ssize(endpoints);
  int first_error = 0;
  for (const endpoint& remote : endpoints) {
    // An endpoint that swallows packets must leave time for the others.
    const auto share = (deadline - clock::now()) / untried--;
    attempt made = try_to_connect(remote, clock::now() + share);
    if (made.error == 0) return std::move(made.socket);
    if (first_error == 0) first_error = made.error;
  }
  throw run_failure{
      fmt::format("cannot connect to {}: {}", to_string(where), why_not_connected(first_error))};
}

} // namespace dicegame::net
