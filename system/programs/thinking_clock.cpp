#include "system/programs/thinking_clock.hpp"

#include "base/limits.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>
#include <vector>

namespace dicegame {
namespace {

namespace fs = std::filesystem;
using std::chrono::nanoseconds;

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code gone;
  for (fs::directory_iterator each{folder, gone}; each != fs::directory_iterator{}; each.increment(gone))
    files.push_back(each->path());
  return files;
}

/// Their folders in /proc.
std::vector<fs::path> processes_of(pid_t group) {
  std::vector<fs::path> all = files_in("/proc");
  std::erase_if(all, [&](const fs::path& each) {
    const auto id = static_cast<pid_t>(std::strtol(each.filename().c_str(), nullptr, 10));
    return id <= 0 || getpgid(id) != group;
  });
  return all;
}

/// How long all its threads have run, and have waited to. Both are 0 if the kernel does not say.
std::pair<nanoseconds, nanoseconds> scheduling_of(pid_t group) {
  std::pair<nanoseconds, nanoseconds> totals{};
  for (const fs::path& process : processes_of(group))
    for (const fs::path& thread : files_in(process / "task")) {
      std::int64_t running = 0;
      std::int64_t queueing = 0;
      std::ifstream{thread / "schedstat"} >> running >> queueing;
      totals = {totals.first + nanoseconds{running}, totals.second + nanoseconds{queueing}};
    }
  return totals;
}

} // namespace

bool thinking_clock::is_running() const {
  return std::ranges::any_of(processes_of(group_), [](const fs::path& process) {
    std::string status;
    std::getline(std::ifstream{process / "stat"}, status);
    return status.substr(status.rfind(')') + 1).starts_with(" R");
  });
}

void thinking_clock::add(nanoseconds waited, bool is_charged) {
  silence_ += waited;
  if (is_charged) charged_ += waited;
  if ((since_look_ += waited) < limits::watchdog_tick) return;

  const auto [running, queueing] = scheduling_of(group_);
  const nanoseconds ran = std::max(running - std::exchange(running_, running), {});
  const nanoseconds queued = std::max(queueing - std::exchange(queueing_, queueing), {});
  const nanoseconds span = std::exchange(since_look_, {});
  is_computing_ = 4 * (ran + queued) > span;
  // Its own threads may be what keeps it waiting, so some of the time always counts.
  const double share = std::min(1.0 * queued / std::max(ran + queued, span), 1 - 1 / limits::slowest_clock);
  const auto excused = std::chrono::duration_cast<nanoseconds>(share * span);
  silence_ -= std::min(silence_, excused);
  if (is_charged) charged_ -= std::min(charged_, excused);
}

} // namespace dicegame
