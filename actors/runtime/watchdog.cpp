#include "actors/runtime/watchdog.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace dicegame::actors {

thread_local watchdog::post* watchdog::here = nullptr;

void watchdog::post::start(running next) {
  serial.store(serial.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  what.store(next, std::memory_order_relaxed);
}

void watchdog::watch_this_thread() {
  const std::lock_guard lock{mutex_};
  here = &posts_.emplace_back();
}

void watchdog::job_begins() {
  here->start(running::unknown);
}

void watchdog::job_is_ours() {
  if (here != nullptr) here->start(running::ours);
}

bool watchdog::inspect(std::chrono::microseconds tick) {
  const std::lock_guard all_posts{mutex_};
  for (post& each : posts_) {
    const running what = each.what;
    const std::uint64_t serial = each.serial;
    const bool stuck = std::exchange(each.serial_seen, serial) == serial && what != running::ours;
    each.stalled = stuck ? each.stalled + tick : std::chrono::microseconds{0};

    const std::lock_guard lock{each.mutex};
    if (!stuck || !each.last_custom) continue;
    const seat_setup& seat = *each.last_custom;
    if (each.stalled < seat.plays().timeout) continue;
    seat.table->on_hang(
        {seat.player, fmt::format("{} ran for the timeout of {} and did not return",
                                  what == running::custom ? "its code" : "an actor that it spawned",
                                  spoken_duration(seat.plays().timeout))});
    return true;
  }
  return false;
}

watchdog::guard::guard(const seat_setup& seat) {
  if (here == nullptr) return;
  // Only this thread writes it, so reading needs no lock.
  if (!here->last_custom || here->last_custom->table != seat.table ||
      here->last_custom->player != seat.player) {
    const std::lock_guard lock{here->mutex};
    here->last_custom = seat_setup{seat.table, seat.player};
  }
  here->start(running::custom);
}

watchdog::guard::~guard() {
  job_is_ours();
}

void watchdog::guard::renew() {
  if (here != nullptr) here->start(running::custom);
}

} // namespace dicegame::actors
