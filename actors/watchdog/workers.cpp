#include "actors/watchdog/workers.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace dicegame::actors {
namespace {

using running_code = worker_activity::code;

thread_local worker_list::notes* own_notes = nullptr; // null on a thread that is no worker

bool has_owner(running_code running) {
  return running == running_code::player || running == running_code::helper;
}

} // namespace

bool is_seat(const job_owner& owner, const seat_setup& seat) {
  return owner != nullptr && owner->table == seat.table && owner->player == seat.player;
}

stoppage worker_activity::blame_owner(const std::string& did, const std::string& remedy) const {
  const std::string cause = (running == code::player ? "its code " : "an actor that it spawned ") + did;
  return {fmt::format("the strategy {} failed: {}", in_quotes(owner->plays().strategy), cause),
          forfeit{owner->player, is_isolated ? cause : cause + "; " + remedy}, owner->table};
}

void worker_list::notes::start(running_code next) {
  progress.store(progress.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  running.store(next, std::memory_order_relaxed);
  trap_crashes(traps_crashes && has_owner(next) ? &crash : nullptr);
}

// Only this thread writes `owner`, so it needs no lock to read it.
void worker_list::notes::start(running_code next, job_owner whose) {
  if (owner != whose) {
    const std::lock_guard lock{mutex};
    owner.swap(whose);
    crash.player = owner->game().players[owner->player].name.c_str();
    longest_timeout = std::max(longest_timeout, owner->plays().timeout);
  }
  start(next);
}

void worker_list::add_this_thread() {
  const std::lock_guard lock{mutex_};
  own_notes = &workers_.emplace_back();
  own_notes->traps_crashes = !is_isolated_;
}

std::vector<worker_activity> worker_list::look() const {
  const std::lock_guard whole_list{mutex_};
  std::vector<worker_activity> all;
  for (const notes& each : workers_) {
    const std::lock_guard lock{each.mutex};
    const int crash_signal = each.crash.signal; // first, since a worker that has crashed changes no more
    const running_code running = each.running;
    all.push_back({running, has_owner(running) ? each.owner : nullptr, each.progress, crash_signal,
                   each.longest_timeout, is_isolated_});
  }
  return all;
}

job_owner this_worker::owner() {
  if (own_notes == nullptr || !has_owner(own_notes->running.load(std::memory_order_relaxed))) return nullptr;
  return own_notes->owner;
}

void this_worker::begins_job(job_owner woken_by) {
  if (woken_by != nullptr)
    own_notes->start(running_code::helper, std::move(woken_by));
  else
    own_notes->start(running_code::unknown);
}

void this_worker::runs_our_code() {
  if (own_notes != nullptr) own_notes->start(running_code::ours);
}

this_worker::runs_player::runs_player(const seat_setup& seat) {
  if (own_notes == nullptr) return;
  if (is_seat(own_notes->owner, seat))
    own_notes->start(running_code::player);
  else
    own_notes->start(running_code::player,
                     std::make_shared<const seat_setup>(seat_setup{seat.table, seat.player}));
}

void this_worker::runs_player::again() {
  if (own_notes != nullptr) own_notes->start(running_code::player);
}

} // namespace dicegame::actors
