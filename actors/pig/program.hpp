#pragma once

#include "actors/setup.hpp"
#include "games/pig/positions.hpp"
#include "system/conversation.hpp"

namespace dicegame::actors {

/// Puts those lanes to a program, and returns a move for each. Blocks, and throws foul.
std::vector<pig::move> ask_program(conversation& program, const seat_setup& seat, const pig::positions& games,
                                   const lane_list& lanes, bool is_charged = true);

} // namespace dicegame::actors
