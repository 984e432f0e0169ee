#pragma once

#include "games/turns/runtime_rules.hpp"
#include "scripting/worker.hpp"

namespace dicegame::scripting {

/// Throws whatever the game's `options` raised, as broken_rule.
std::unique_ptr<const turns::runtime_rules> make_python_rules(script& source,
                                                              const detail::turn_game_entry& game,
                                                              const detail::option_values& options,
                                                              int seats);

} // namespace dicegame::scripting
