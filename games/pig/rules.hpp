#pragma once

#include "base/value.hpp"
#include "games/facts.hpp"
#include "games/pig/outcomes.hpp"

#include <dicegame/strategy.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dicegame::pig {

std::shared_ptr<const game_facts> usual_facts();

struct rules {
  int goal = 100;
  outcome_table outcomes;
  bool final_round = false;
  std::vector<int> head_start; // for each seat, or empty
  std::optional<std::int64_t> max_decisions;

  // How the scenario gave the outcomes: by a variant's name, by a die, or else one by one.
  std::string variant;
  int sides = 0;
  std::vector<int> bust;

  std::shared_ptr<const game_facts> facts = usual_facts();

  int starting_score(std::size_t seat) const { return head_start.empty() ? 0 : head_start[seat]; }
};

/// After this many decisions a game without a human is left unfinished.
std::int64_t decision_cap(const rules& game, std::size_t seats);

/// Of the histogram of turns.
std::uint32_t bucket_width(const rules& game, std::size_t seats);

/// The keys of a [game] table that gives these rules.
value describe(const rules& game);

void add_built_in_strategies(registry& players);

} // namespace dicegame::pig
