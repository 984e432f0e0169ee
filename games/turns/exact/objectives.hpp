// Which objectives a table is solved for, and the odds that follow from them.
#pragma once

#include "games/turns/exact/problem.hpp"

namespace dicegame::turns {

/// Nothing unless it is plain before any position is explored.
std::optional<std::string> why_unsolvable(const detail::turn_game_entry& game, std::size_t seats);

/// What that seat plays for, and then all else that `odds_of` needs.
std::vector<objective> objectives_for(const table_rules& rules, int seat);

/// Of the seat that does its best for the first of those objectives.
policy best_policy(const std::vector<objective>& objectives);

/// For one seat or two.
problem perfect_play(const table_rules& rules);

struct table_odds {
  std::vector<double> wins; // by seat
  double turns = 0;
  std::optional<double> points = {};
  double error = 0; // of any of them
};

table_odds odds_of(const problem& given, const solution& solved);

} // namespace dicegame::turns
