#include "actors/runtime/watchdog.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

namespace dicegame::actors {
namespace {

bool is_seat(const watchdog::owner& suspect, const seat_setup& seat) {
  return suspect != nullptr && suspect->table == seat.table && suspect->player == seat.player;
}

} // namespace

thread_local watchdog::post* watchdog::here = nullptr;

void watchdog::post::start(running next) {
  serial.store(serial.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  what.store(next, std::memory_order_relaxed);
}

// Only this thread writes `suspect`, so it needs no lock to read it.
void watchdog::post::start(running next, owner whose) {
  if (suspect != whose) {
    const std::lock_guard lock{mutex};
    suspect.swap(whose);
    longest_timeout = std::max(longest_timeout, suspect->plays().timeout);
  }
  start(next);
}

void watchdog::watch_this_thread() {
  const std::lock_guard lock{mutex_};
  here = &posts_.emplace_back();
}

watchdog::owner watchdog::current_owner() {
  const running what = here != nullptr ? here->what.load(std::memory_order_relaxed) : running::ours;
  return what == running::custom || what == running::helper ? here->suspect : nullptr;
}

void watchdog::job_begins(owner woken_by) {
  woken_by != nullptr ? here->start(running::helper, std::move(woken_by)) : here->start(running::unknown);
}

void watchdog::job_is_ours() {
  if (here != nullptr) here->start(running::ours);
}

void watchdog::catch_crashes() {
  static std::array<struct sigaction, NSIG> before;
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction ours {};
    ours.sa_handler = [](int signal) {
      if (rules_here != nullptr) rules_here->crash = signal;
      while (rules_here != nullptr) pause();
      sigaction(signal, &before[signal], nullptr);
      raise(signal);
    };
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
      sigaction(signal, &ours, &before[signal]);
  });
}

void watchdog::watch_rules(const std::shared_ptr<rules_post>& post) {
  const std::lock_guard lock{mutex_};
  rules_posts_.push_back(post);
}

bool watchdog::finds_rules_hanging(std::chrono::microseconds tick) {
  std::erase_if(rules_posts_, std::mem_fn(&std::weak_ptr<rules_post>::expired));
  are_rules_stalled_ = false;
  for (const std::weak_ptr<rules_post>& watched : rules_posts_) {
    const std::shared_ptr<rules_post> each = watched.lock();
    if (each == nullptr) continue;
    const std::pair now{each->progress.beats.load(), each->progress.state.load()};
    const bool stuck = std::exchange(each->seen, now) == now && each->is_busy;
    each->stalled = stuck ? each->stalled + tick : std::chrono::microseconds{0};
    are_rules_stalled_ |= stuck;
    if (each->stalled < limits::rules_timeout && each->crash == 0) continue;
    each->on_hang(*each);
    return has_found_hang_ = true;
  }
  return false;
}

watchdog::finding watchdog::inspect(std::chrono::microseconds tick) {
  const std::lock_guard all_posts{mutex_};
  if (finds_rules_hanging(tick)) return finding::known_code_hangs;
  std::chrono::microseconds longest_timeout{0};
  std::chrono::microseconds longest_unknown{0};
  for (post& each : posts_) {
    const std::lock_guard lock{each.mutex};
    const running what = each.what;
    const std::uint64_t serial = each.serial;
    const bool stuck = std::exchange(each.serial_seen, serial) == serial && what != running::ours;
    each.stalled = stuck ? each.stalled + tick : std::chrono::microseconds{0};
    longest_timeout = std::max(longest_timeout, each.longest_timeout);
    if (what == running::unknown) longest_unknown = std::max(longest_unknown, each.stalled);
    if (!stuck || what == running::unknown || each.stalled < each.suspect->plays().timeout) continue;

    const seat_setup& seat = *each.suspect;
    seat.table->on_hang(
        {seat.player, fmt::format("{} ran for the timeout of {} and did not return",
                                  what == running::custom ? "its code" : "an actor that it spawned",
                                  spoken_duration(seat.plays().timeout))});
    has_found_hang_ = true;
    return finding::known_code_hangs;
  }
  has_found_hang_ = longest_timeout.count() > 0 && longest_unknown >= longest_timeout;
  return has_found_hang_ ? finding::someone_hangs : finding::none;
}

bool watchdog::is_held_up(const seat_setup& seat) const {
  const std::lock_guard all_posts{mutex_};
  return are_rules_stalled_ || std::ranges::any_of(posts_, [&](const post& each) {
           const std::lock_guard lock{each.mutex};
           return each.stalled.count() > 0 && (each.what == running::unknown || !is_seat(each.suspect, seat));
         });
}

watchdog::guard::guard(const seat_setup& seat) {
  if (here == nullptr) return;
  if (is_seat(here->suspect, seat))
    here->start(running::custom);
  else
    here->start(running::custom, std::make_shared<const seat_setup>(seat_setup{seat.table, seat.player}));
}

watchdog::guard::~guard() {
  job_is_ours();
}

void watchdog::guard::renew() {
  if (here != nullptr) here->start(running::custom);
}

} // namespace dicegame::actors
