// The actors that a node runs for one peer. Each quits when its peer does, and takes all that it started with
// it.
#pragma once

#include "actors/remote/node.hpp"
#include "actors/remote/wire.hpp"
#include "actors/runtime/actor.hpp"

namespace dicegame::actors {

/// Seats a player, and passes messages between it and the peer's stand-in.
caf::actor spawn_seat_host(const node_context& node, const caf::actor& peer, msg::open_seat request);

/// Runs a table for each thread, for the peer's study.
caf::actor spawn_table_host(const node_context& node, const caf::actor& peer);

/// For the watchdog's thread, which must not hold on to an actor.
inline void send_from_afar(const caf::actor_addr& from, const caf::actor_addr& to, wire::frame bytes) {
  if (const auto receiver = caf::actor_cast<caf::actor>(to))
    caf::send_as(caf::actor_cast<caf::actor>(from), receiver, std::move(bytes));
}

} // namespace dicegame::actors
