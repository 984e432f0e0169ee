// A *history* is the steps that lead to a position, so that games can go on from there. It is a table:
//
//   steps     the name of each move, and for each throw the state of the dice before it
//   dice      what to add to a game's own dice, so that game 0 of the record's seed gets the record's
//   position  the fields that the steps lead to, as a check that the rules are still the same
//
// It holds no state, so whatever a file or a peer says, the rules see only positions that they made
// themselves.
#pragma once

#include "games/turns/events.hpp"
#include "games/turns/position.hpp"

#include <dicegame/dice.hpp>

namespace dicegame::turns {

/// The dice with which a game starts. Games with mirrored seats share those of their `set`.
inline detail::random_stream dice_of_game(std::uint64_t seed, std::uint64_t set) {
  return {detail::first_half(detail::philox(seed, set, 0, 0))};
}

/// 0 unless the game goes on from a history.
std::size_t steps_before(const rules& game);

/// `events` are the one that began a game and then its steps, as they came from the rules. `seed` is its
/// scenario's.
value history_of(const rules& game, std::span<const event> events, std::uint64_t seed);

/// Makes the steps of a history. Throws bad_input if they do not fit the rules, and what the rules throw.
opening follow(const value& history, const table_rules& rules, detail::rules_progress& progress);

} // namespace dicegame::turns
