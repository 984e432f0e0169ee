#pragma once

#include "base/value.hpp"
#include "games/facts.hpp"

#include <dicegame/strategy.hpp>

#include <cstdint>

namespace dicegame::race {

/// What "first" means when players tie.
enum class order { clock, arrival };

std::shared_ptr<const game_facts> usual_facts();

struct rules {
  int sides = 6;
  order first_by = order::clock;
  std::shared_ptr<const game_facts> facts = usual_facts();
};

/// Of the histogram of winning scores.
std::uint32_t bucket_width(const rules& game, std::size_t seats);

/// The keys of a [game] table that gives these rules.
value describe(const rules& game);

void add_built_in_strategies(registry& players);

} // namespace dicegame::race
