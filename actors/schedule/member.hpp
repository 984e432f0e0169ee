#pragma once

#include "actors/watchdog/workers.hpp"

#include <caf/actor_addr.hpp>
#include <caf/mailbox_element.hpp>

namespace dicegame::actors {

/// An actor in a simulation.
struct member {
  /// A `seat` is a player actor of ours. If the player is a user's actor, that is the seat's `main` actor.
  enum class role { referee, seat, main, helper };

  bool is_users() const { return plays == role::main || plays == role::helper; }
  bool is_users_of(int number) const { return is_users() && owner->player == number; }

  caf::actor_addr address; // weak, so that an actor which no one knows still ends
  role plays = role::referee;
  job_owner owner = {};  // null for a referee
  std::string name = {}; // of a helper
  bool has_ended = false;
  std::vector<caf::mailbox_element_ptr> put_off = {}; // offered again after each message that it takes
};

} // namespace dicegame::actors
