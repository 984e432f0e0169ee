#pragma once

#include <string>

namespace caf {
class actor;
} // namespace caf

namespace dicegame::actors {

class engine;

/// Stands for all the tables of a node. It tells `study` when the node has joined or is lost, and connects
/// again.
caf::actor spawn_node_link(engine& host, const caf::actor& study, int number, const std::string& node);

} // namespace dicegame::actors
