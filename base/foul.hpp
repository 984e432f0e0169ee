#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace dicegame {

/// What a player was asked.
struct posed_question {
  std::string line = {}; // as a program gets it, whatever kind of player this is
  std::optional<std::uint64_t> game = {};
};

/// What a player did wrong. It is thrown by code that need not know the player's seat, and becomes a forfeit.
struct foul : std::runtime_error {
  explicit foul(const std::string& cause, posed_question asked = {}, std::string error_tail = {})
      : std::runtime_error(cause), question(std::move(asked)), standard_error(std::move(error_tail)) {}

  posed_question question;
  std::string standard_error;
};

} // namespace dicegame
