#pragma once

#include "actors/setup.hpp"

#include <caf/fwd.hpp>

namespace dicegame::actors {

caf::actor spawn_human(const seat_setup& seat);

} // namespace dicegame::actors
