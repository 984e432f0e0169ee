#pragma once

#include "games/turns/runtime_rules.hpp"
#include "scripting/worker.hpp"

namespace dicegame::scripting {

inline bool has_member(const std::vector<detail::optional_member>& members, const char* name) {
  return std::ranges::count(members, name, &detail::optional_member::name) > 0;
}

/// Throws whatever the game's `options` raised, as broken_rule.
std::unique_ptr<const turns::runtime_rules> make_python_rules(script& source,
                                                              const detail::turn_game_entry& game,
                                                              const detail::option_values& options,
                                                              int seats);

} // namespace dicegame::scripting
