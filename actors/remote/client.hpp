// A run's side of its nodes. There is one connection to each, whatever sits or plays there.
#pragma once

#include "actors/setup.hpp"

#include <caf/fwd.hpp>

#include <string>

namespace dicegame::actors {

// These two block, unless the node has been reached before, and throw run_failure.
caf::actor reach_node(engine& host, const std::string& node);
std::string offers_at(engine& host, const std::string& node);

/// Null unless it has been reached.
caf::actor known_node(engine& host, const std::string& node);

/// For a node that is down, so that the next to ask for it connects again.
void forget_node(engine& host, const std::string& node, const caf::actor& dead);

/// Stands for all the tables of a node. It tells `study` when the node has joined or is lost, and connects
/// again.
caf::actor spawn_node_link(engine& host, const caf::actor& study, int number, const std::string& node);

/// Stands in for a player that sits on a node or in a child process. If that process is lost, it forfeits.
caf::actor spawn_remote_seat(const seat_setup& seat);

} // namespace dicegame::actors
