#pragma once

#include "actors/caches.hpp"
#include "actors/console.hpp"
#include "actors/runtime/engine.hpp"
#include "actors/runtime/owned_actor.hpp"
#include "config/nodes/peer.hpp"

namespace dicegame::actors {

/// What all the actors of a node share.
struct node_context {
  engine& host;
  std::shared_ptr<caches> cached;
  config::peer_reader reader;
  console_opener open_console;
};

/// Spawns the actor that peers reach first. It serves them seats and tables.
owned_actor start_node(const node_context& node);

} // namespace dicegame::actors
