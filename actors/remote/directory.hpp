// The nodes that an engine has reached. There is one connection to each, whatever sits or plays there.
#pragma once

#include <string>

namespace caf {
class actor;
} // namespace caf

namespace dicegame::actors {

class engine;

// These two block, unless the node has been reached before, and throw run_failure.
caf::actor reach_node(engine& host, const std::string& node);
std::string offers_at(engine& host, const std::string& node);

/// Null unless it has been reached.
caf::actor known_node(engine& host, const std::string& node);

/// For a node that is down, so that the next to ask for it connects again.
void forget_node(engine& host, const std::string& node, const caf::actor& dead);

} // namespace dicegame::actors
