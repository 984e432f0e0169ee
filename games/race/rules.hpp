#pragma once

#include "base/value.hpp"

#include <cstdint>
#include <string>

namespace dicegame::race {

/// What "first" means when players tie.
enum class order { clock, arrival };

struct rules {
  static constexpr const char* kind = "race";
  static constexpr const char* summary = "throw until the winning number shows; fewest throws wins";
  static constexpr const char* length_name = "score";
  static constexpr bool has_ties = true;

  int sides = 6;
  order first_by = order::clock;
};

/// Of the histogram of winning scores.
std::uint32_t bucket_width(const rules& game, std::size_t seats);

/// The keys of a [game] table that gives these rules.
value describe(const rules& game);

/// "The race with 6-sided dice".
std::string headline(const rules& game);

} // namespace dicegame::race
