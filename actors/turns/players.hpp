// The actors of turn games that have a file of their own.
#pragma once

#include "actors/turns/rules_code.hpp"

#include <caf/fwd.hpp>

namespace dicegame::actors {

caf::actor spawn_turn_program(const seat_setup& seat);
caf::actor spawn_custom_turn_actor(const seat_setup& seat);

} // namespace dicegame::actors
