// The kinds of Pig player that have a file of their own.
#pragma once

#include "actors/player.hpp"
#include "formats/bot_lines.hpp"

namespace dicegame::actors {

caf::actor spawn_human(const seat_setup& seat);
caf::actor spawn_pig_program(const seat_setup& seat);
caf::actor spawn_custom_pig_actor(const seat_setup& seat);

inline const pig::rules& pig_rules_of(const seat_setup& seat) {
  return std::get<pig::rules>(seat.game().rules);
}

/// A lane's question as a program would get it, which is also how a forfeit shows it.
inline std::string pig_question(const seat_setup& seat, const pig::positions& games, std::size_t lane) {
  std::string text;
  formats::append_pig_question(text, games.game[lane], games.at(lane, pig_rules_of(seat)));
  return text;
}

} // namespace dicegame::actors
