// A run's side of its nodes.
#pragma once

#include "actors/setup.hpp"

#include <caf/fwd.hpp>

#include <string>

namespace dicegame::actors {

/// What a node can seat. Blocks, unless the node has been reached before, and throws run_failure.
std::string offers_at(engine& host, const std::string& node);

/// Stands for all the tables of a node. It tells `study` when the node has joined or is lost, and connects
/// again.
caf::actor spawn_node_link(engine& host, const caf::actor& study, int number, const std::string& node);

/// Stands in for a player that sits on a node or in a child process. If that process is lost, it forfeits.
caf::actor spawn_remote_seat(const seat_setup& seat);

} // namespace dicegame::actors
