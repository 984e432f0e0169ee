// The games that there are. Code that differs between them is an overload for each alternative.
#pragma once

#include "games/pig/events.hpp"
#include "games/pig/rules.hpp"
#include "games/race/events.hpp"
#include "games/race/rules.hpp"

#include <variant>

namespace dicegame {

using game_rules = std::variant<race::rules, pig::rules>;

/// What happens in a narrated game.
using game_event = std::variant<race::event, pig::event>;

/// Calls `visit` with default rules of each game.
template <class Visit>
void for_each_game(Visit visit) {
  [&]<class... Rules>(std::variant<Rules...>*) { (visit(Rules{}), ...); }(static_cast<game_rules*>(nullptr));
}

inline const char* kind_of(const game_rules& rules) {
  return std::visit([](const auto& game) { return game.kind; }, rules);
}

} // namespace dicegame
