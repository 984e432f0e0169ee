#include "tools/dicegame/interruption.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "tools/dicegame/output.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace dicegame::cli {
namespace {

constexpr std::int64_t same_signal_milliseconds = 1'000;

std::atomic<std::int64_t> interrupted_at = 0;
std::atomic<bool> is_noticed = false;
std::atomic<bool> is_saving = false;

// The keepers see us go, and end the players' processes.
[[noreturn]] void cut_short() {
  _exit(static_cast<int>(exit_status::interrupted));
}

void on_alarm(int /*signal*/) {
  if (!is_saving && (waiting_for_reader::is_stuck() || !is_noticed)) cut_short();
}

// One signal often comes twice at once, from the terminal and from a wrapper such as `timeout`.
void on_interruption(int /*signal*/) {
  const std::int64_t now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds{1};
  if (std::int64_t first = 0; !interrupted_at.compare_exchange_strong(first, now)) {
    if (now - first > same_signal_milliseconds) cut_short();
    return;
  }
  constexpr suseconds_t wait = limits::interruption / std::chrono::microseconds{1};
  const itimerval alarms{.it_interval = {0, wait}, .it_value = {0, wait}};
  std::signal(SIGALRM, on_alarm);
  waiting_for_reader::is_stuck();
  setitimer(ITIMER_REAL, &alarms, nullptr);
}

} // namespace

void catch_interruptions() {
  for (const int each : {SIGINT, SIGTERM}) std::signal(each, on_interruption);
  if (std::signal(SIGHUP, on_interruption) == SIG_IGN) std::signal(SIGHUP, SIG_IGN); // under nohup
}

bool is_interrupted() {
  if (interrupted_at != 0) is_noticed = true;
  return is_noticed;
}

saving_work::saving_work() {
  is_saving = true;
}

saving_work::~saving_work() {
  is_saving = false;
}

} // namespace dicegame::cli
