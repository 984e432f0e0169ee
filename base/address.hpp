// Where a node listens, as users write it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dicegame {

struct address {
  std::string host; // a name or a numeric address, never in brackets
  std::uint16_t port = 0;

  bool operator==(const address&) const = default;
};

/// Reads "host:port" or "[::1]:port". Port 0 is allowed: a listener takes it to mean any free port.
std::optional<address> parse_address(std::string_view text);

std::string to_string(const address& where);

} // namespace dicegame
