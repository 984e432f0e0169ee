// Runs a family of ordinary actors one message at a time, as one job of the usual scheduler. It takes each
// message out of its receiver's mailbox as soon as it has been sent, and puts it back when its turn has come.
// So it sees every message, whoever spawned the actor, and can choose their order and delay them.
//
// Under a schedule, a simulation has a whole table, and a virtual clock. Under none, each user's actor in a
// traced game has one to itself and its helpers, which only looks on.
#pragma once

#include "actors/setup.hpp"

#include <caf/fwd.hpp>

#include <atomic>

namespace caf::detail {
class thread_safe_actor_clock;
}

namespace dicegame::actors::simulation {

// For both, the actor must have been spawned with `lazy_init`, and have had no message. All that it spawns
// joins it, and ends when it does.

/// Under the schedule of the table's match.
void run_table(const caf::actor& referee, const shared_table& table);
/// Returns an actor to monitor in its place. That ends for the same reason, once the trace has its last line.
caf::actor watch_users_actor(const caf::actor& main, const seat_setup& seat);

// For the actor that is running. These two do nothing outside a simulation.

void name_helper(const caf::actor& helper, std::string name);
/// The actor is sending that to its seat. A user's own thread calls this too.
void note_answer(caf::abstract_actor& seat, caf::mailbox_element& message);

// These do nothing without a schedule.

bool is_scheduled();
/// From here on the order follows from the schedule and this number, and not from the games before.
void begin_game(std::uint64_t number);
/// Nothing more happens until this actor gets a message from outside, so that its timing cannot matter.
void pause();
std::chrono::microseconds time();
/// Nothing unless that player's actors have no message or timer left to wake them.
std::optional<std::string> why_stuck(int player);

// For the scheduler.

inline std::atomic<int> running = 0;
/// True if the job is an actor of a simulation, which then has the scheduler's reference to it.
bool takes(caf::resumable* job);
/// Null unless this thread is running a schedule.
caf::detail::thread_safe_actor_clock* clock();

} // namespace dicegame::actors::simulation
