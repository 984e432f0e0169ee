// A single game in words. Every text here is safe for a terminal, and ends its last line unless it is a
// prompt.
#pragma once

#include "games/result.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dicegame::formats {

struct narrator {
  game_rules rules;
  std::vector<std::string> names;
  std::uint32_t prompted_here = 0; // a bit for each human whose prompts and answers are already on the screen

  std::string tell(const game_event& event) const;

  /// A line of `--trace`.
  std::string trace(const traced_message& message) const;
};

enum class typed_move { roll, hold, quit };

std::string pig_prompt(const std::string& name, int score, int turn_total, const std::string& hint);
std::string pig_hint(double if_rolling, double if_holding);
std::optional<typed_move> understood(const std::string& line);
inline constexpr const char* not_understood = "  Please enter one of the given inputs.\n";

} // namespace dicegame::formats
