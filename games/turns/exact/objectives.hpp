// Which objectives a table is solved for, and the odds that follow from them.
#pragma once

#include "games/turns/exact/problem.hpp"

#include <map>

namespace dicegame::turns {

/// A reason to refuse the game that is plain before any position is explored, if there is one.
std::optional<std::string> why_unsolvable(const rules& game, std::size_t seats);
/// The same, for perfect play at every seat.
std::optional<std::string> why_no_perfect_play(const rules& game, std::size_t seats);

/// A problem without its policies. Its objectives are what that seat plays for, then the chance that no one
/// wins, and then all else that `odds_of` needs. The turns are always among them, and the proof in
/// component.cpp counts on that.
problem problem_for(const table_rules& rules, int seat);

/// How a game has ended, given the winners that the rules `named`. Throws what they throw.
ending ending_in(const problem& given, const std::byte* state, unsigned named);

/// Whether a seat that plays for the first of those objectives maximises it or minimises it.
policy best_policy(const std::vector<objective>& objectives);

/// The problem in which every seat plays its best. There must be one team or two.
problem perfect_play(const table_rules& rules);

/// For a duel, by the endings that have been met. Throws bad_input unless their payoffs have a constant sum.
rivalry rivalry_in_payoffs(const problem& given);

/// The means are of whole games, with all that came before the opening. A measure's player is a seat here.
struct table_odds {
  std::vector<double> wins; // by seat
  std::map<measure, double> means;
  double error = 0; // no value above is further than this from the truth
};

table_odds odds_of(const problem& given, const solution& solved);

/// Solves for the means of the notes, and for no wins. No seat of `played` may maximise or minimise. It is a
/// solve of its own, so that notes change no move and no other figure. Throws as `solve` does.
table_odds odds_of_notes(problem played);

} // namespace dicegame::turns
