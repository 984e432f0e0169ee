// Exact odds for the race. docs/exact-odds.md explains the method.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dicegame::race {

/// Players whose dice are alike.
struct die_group {
  std::vector<int> weights; // empty for a fair die; else one for each face, all above 0
  int players = 1;
};

struct race_odds {
  std::vector<double> win_chance; // of one player in each group
  double mean_score = 0;          // the winner's
  double tie_chance = 0;          // that order decides the game
};

/// For dice of equal pace, so that tied players win equally often. Needs at least one group, each with a
/// player. Throws bad_input if why_too_large has a reason.
race_odds exact_odds(int sides, std::span<const die_group> groups);

/// The limit that this race passes, if any.
std::optional<std::string> why_too_large(int sides, std::span<const die_group> groups);

} // namespace dicegame::race
