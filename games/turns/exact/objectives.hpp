// Which objectives a table is solved for, and the odds that follow from them.
#pragma once

#include "games/turns/exact/problem.hpp"

#include <map>

namespace dicegame::turns {

/// A reason to refuse the game that is plain before any position is explored, if there is one.
std::optional<std::string> why_unsolvable(const detail::turn_game_entry& game, std::size_t seats);

/// What that seat plays for, then the chance that no one wins, and then all else that `odds_of` needs. The
/// turns are always among them, and the proof in component.cpp counts on that.
std::vector<objective> objectives_for(const table_rules& rules, int seat);

/// Whether a seat that plays for the first of those objectives maximises it or minimises it.
policy best_policy(const std::vector<objective>& objectives);

/// The problem in which every seat plays its best. There must be one seat or two.
problem perfect_play(const table_rules& rules);

struct table_odds {
  std::vector<double> wins; // by seat
  std::map<measure, double> means;
  double error = 0; // no value above is further than this from the truth
};

table_odds odds_of(const problem& given, const solution& solved);

} // namespace dicegame::turns
