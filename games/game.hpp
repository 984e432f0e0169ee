// The kinds of rules that the engine can play. Code that differs between them is an overload for each.
#pragma once

#include "games/pig/events.hpp"
#include "games/pig/rules.hpp"
#include "games/race/events.hpp"
#include "games/race/rules.hpp"
#include "games/turns/events.hpp"
#include "games/turns/rules.hpp"

#include <variant>

namespace dicegame {

using game_rules = std::variant<race::rules, pig::rules, turns::rules>;

/// What happens in a narrated game.
using game_event = std::variant<race::event, pig::event, turns::event>;

/// What a human is asked, in a game that has choices.
using game_prompt = std::variant<pig::prompt, turns::prompt>;

struct human_answer {
  std::optional<std::uint16_t> move = {}; // its place among the legal moves; none if they quit
  std::vector<std::string> typed = {};    // every line, the refused ones too
};

inline const game_facts& facts_of(const game_rules& rules) {
  return std::visit([](const auto& game) -> const game_facts& { return *game.facts; }, rules);
}

inline const team_sheet& teams_of(const game_rules& rules) {
  static const team_sheet none;
  const auto* const game = std::get_if<turns::rules>(&rules);
  return game != nullptr ? game->teams : none;
}

inline aim aim_of(const game_rules& rules, std::size_t seats) {
  return aim_of_table(teams_of(rules).count_at(seats), facts_of(rules).alone, facts_of(rules).has_payoffs);
}

/// The keys of a [game] table that gives these rules.
inline value describe_game(const game_rules& rules) {
  return std::visit([](const auto& game) { return describe(game); }, rules);
}

} // namespace dicegame
