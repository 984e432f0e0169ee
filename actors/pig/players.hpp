// Pig's actors that have a file of their own.
#pragma once

#include "actors/pig/policies.hpp"
#include "actors/player.hpp"
#include "actors/setup.hpp"
#include "formats/pig/bot_lines.hpp"
#include "games/pig/positions.hpp"
#include "system/programs/conversation.hpp"

namespace dicegame::actors {

caf::actor spawn_narrating_pig_referee(const shared_table& table, const caf::actor& owner);
caf::actor spawn_pig_program(const seat_setup& seat);
caf::actor spawn_pure_pig_program(const seat_setup& seat);
caf::actor spawn_custom_pig_actor(const seat_setup& seat);

inline posed_question pig_question(const seat_setup& seat, const pig::positions& games, std::size_t lane) {
  posed_question asked{.game = games.game[lane]};
  formats::append_pig_question(asked.line, games.game[lane], games.at(lane, pig_rules_of(*seat.table)));
  return asked;
}

/// Puts every lane to a program, and returns a move for each. Blocks, and throws foul.
std::vector<pig::move> ask_program(conversation& program, const seat_setup& seat, const pig::positions& games,
                                   bool is_charged = true);

} // namespace dicegame::actors
