#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace dicegame {

/// Thrown where a player is caught out. It becomes that player's forfeit.
struct foul : std::runtime_error {
  explicit foul(const std::string& cause, std::string asked = {}, std::string error_tail = {})
      : std::runtime_error(cause), question(std::move(asked)), standard_error(std::move(error_tail)) {}

  std::string question;
  std::string standard_error;
};

} // namespace dicegame
