#include "actors/watchdog/player_hangs.hpp"

#include "base/text.hpp"

namespace dicegame::actors {
namespace {

std::string remedy_for_hang(const player_settings& plays) {
  std::string remedy =
      "such code cannot be stopped, so raise `timeout` if it is only slow, or contain it with "
      "`isolate = true`";
  if (plays.is(detail::form::actor))
    remedy += ". An actor must not block until a helper replies; use `request(...).then`";
  return remedy;
}

} // namespace

std::optional<stoppage> player_hang_watch::find_hang(const std::vector<worker_activity>& workers) {
  using namespace std::chrono_literals;
  const std::lock_guard lock{mutex_};
  stalls_.resize(workers.size());
  std::chrono::microseconds longest_timeout = 0us;
  std::chrono::microseconds longest_unknown_stall = 0us;
  for (std::size_t i = 0; i < workers.size(); ++i) {
    const worker_activity& now = workers[i];
    const bool is_stalled =
        now.running != worker_activity::code::ours && now.progress == stalls_[i].last_seen.progress;
    const std::chrono::microseconds stalled = is_stalled ? stalls_[i].length + limits::watchdog_tick : 0us;
    stalls_[i] = {now, stalled};

    if (is_stalled && now.owner != nullptr && stalled >= now.owner->plays().timeout)
      return now.blame_owner("ran for the timeout of " + spoken_duration(now.owner->plays().timeout) +
                                 " and did not return",
                             remedy_for_hang(now.owner->plays()));
    longest_timeout = std::max(longest_timeout, now.longest_timeout);
    if (now.owner == nullptr) longest_unknown_stall = std::max(longest_unknown_stall, stalled);
  }
  if (longest_timeout == 0us || longest_unknown_stall < longest_timeout) return std::nullopt;
  return stoppage{
      "an actor that some player spawned did not return, and cannot be stopped; give the custom actors "
      "`isolate = true` to find out whose it is"};
}

bool player_hang_watch::is_another_stalled(const seat_setup& seat) const {
  const std::lock_guard lock{mutex_};
  return std::ranges::any_of(stalls_, [&](const stall& each) {
    return each.length.count() > 0 && !is_seat(each.last_seen.owner, seat);
  });
}

} // namespace dicegame::actors
