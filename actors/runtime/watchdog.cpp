#include "actors/runtime/watchdog.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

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
  trap_crashes(traps_crashes && (next == running::custom || next == running::helper) ? &crash : nullptr);
}

// Only this thread writes `suspect`, so it needs no lock to read it.
void watchdog::post::start(running next, owner whose) {
  if (suspect != whose) {
    const std::lock_guard lock{mutex};
    suspect.swap(whose);
    crash.player = suspect->game().players[suspect->player].name.c_str();
    longest_timeout = std::max(longest_timeout, suspect->plays().timeout);
  }
  start(next);
}

void watchdog::watch_this_thread() {
  const std::lock_guard lock{mutex_};
  here = &posts_.emplace_back();
  here->traps_crashes = !is_isolated_;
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

void watchdog::watch_rules(const std::shared_ptr<rules_post>& post) {
  const std::lock_guard lock{mutex_};
  rules_posts_.push_back(post);
}

bool watchdog::finds_rules_stopped(std::chrono::microseconds tick) {
  std::erase_if(rules_posts_, std::mem_fn(&std::weak_ptr<rules_post>::expired));
  are_rules_stalled_ = false;
  for (const std::weak_ptr<rules_post>& watched : rules_posts_) {
    const std::shared_ptr<rules_post> each = watched.lock();
    if (each == nullptr) continue;
    const std::optional<std::string> cause = each->watch.look(tick);
    are_rules_stalled_ |= each->watch.is_stalled();
    if (!cause) continue;
    const fault why = turns::fault_of_rules(*each->rules, each->watch.progress, *cause);
    each->table->on_hang(why);
    report_ = why.cause;
    return true;
  }
  return false;
}

void watchdog::blame_player(const post& stopped) {
  const seat_setup& seat = *stopped.suspect;
  const bool has_crashed = stopped.crash.signal != 0;
  const std::string cause = (stopped.what == running::custom ? "its code " : "an actor that it spawned ") +
                            (has_crashed ? describe_crash(stopped.crash.signal)
                                         : "ran for the timeout of " + spoken_duration(seat.plays().timeout) +
                                               " and did not return");
  const char* const remedy = is_isolated_ ? ""
                             : has_crashed
                                 ? "; that ends the run, so correct it, or contain it with `isolate = true`"
                                 : "; such code cannot be stopped, so raise `timeout` if it is only "
                                   "slow, or contain it with `isolate = true`";
  seat.table->on_hang({seat.player, cause + remedy});
  report_ = fmt::format("the strategy {} failed: {}", in_quotes(seat.plays().strategy), cause);
}

watchdog::finding watchdog::inspect(std::chrono::microseconds tick) {
  const std::lock_guard all_posts{mutex_};
  if (const std::optional<std::string> crash = untrapped_crash()) {
    report_ = *crash +
              " outside any player's turn, as on a thread of its own; correct it, or give its players "
              "`isolate = true` to find out whose it is";
    return finding::elsewhere;
  }
  if (finds_rules_stopped(tick)) return finding::at_a_table;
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
    const bool hangs = stuck && what != running::unknown && each.stalled >= each.suspect->plays().timeout;
    if (!hangs && each.crash.signal == 0) continue;
    blame_player(each);
    return finding::at_a_table;
  }
  if (longest_timeout.count() == 0 || longest_unknown < longest_timeout) return finding::none;
  report_ = "an actor that some player spawned did not return, and cannot be stopped; give the custom actors "
            "`isolate = true` to find out whose it is";
  return finding::elsewhere;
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
