#include "base/address.hpp"

#include <algorithm>
#include <charconv>

namespace dicegame {
namespace {

std::optional<std::uint16_t> parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return port;
}

std::optional<std::string> parse_host(std::string_view text) {
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  if (bracketed) text = text.substr(1, text.size() - 2);
  const bool ipv6 = text.find(':') != std::string_view::npos;
  const auto allowed = [](char c) { return c > ' ' && c <= '~' && c != '[' && c != ']' && c != '/'; };
  if (text.empty() || bracketed != ipv6 || !std::all_of(text.begin(), text.end(), allowed))
    return std::nullopt;
  return std::string{text};
}

} // namespace

std::optional<address> parse_address(std::string_view text) {
  const auto colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto host = parse_host(text.substr(0, colon));
  const auto port = parse_port(text.substr(colon + 1));
  if (!host || !port) return std::nullopt;
  return address{*host, *port};
}

std::string to_string(const address& where) {
  const bool ipv6 = where.host.find(':') != std::string::npos;
  return (ipv6 ? '[' + where.host + ']' : where.host) + ':' + std::to_string(where.port);
}

} // namespace dicegame
