#pragma once

#include "actors/setup.hpp"

namespace caf {
class actor;
} // namespace caf

namespace dicegame::actors {

/// Stands in for a player that sits on a node or in a child process. If that process is lost, it forfeits.
caf::actor spawn_remote_seat(const seat_setup& seat);

} // namespace dicegame::actors
