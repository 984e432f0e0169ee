#include "system/threads.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <mutex>

namespace dicegame {
namespace {

double quota_of(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream{group / "cpu.max"} >> quota >> period;
  std::ifstream{group / "cpu.cfs_quota_us"} >> quota; // version 1 has a file for each
  std::ifstream{group / "cpu.cfs_period_us"} >> period;
  return quota > 0 && period > 0 ? std::ceil(quota / period) : limits::threads;
}

// Not std::thread, which would give each its own heap of 64 MiB.
int threads_that_start(int most) {
  const auto wait_at = [](void* gate) -> void* {
    const std::lock_guard lock{*static_cast<std::mutex*>(gate)};
    return nullptr;
  };
  std::vector<pthread_t> threads(most);
  std::mutex gate;
  int started = 0;
  gate.lock();
  while (started < most && pthread_create(&threads[started], nullptr, wait_at, &gate) == 0) ++started;
  gate.unlock();
  for (int i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  return started;
}

} // namespace

int usable_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return std::min(cores, cores_in_quota());
}

// A line is "NUMBER:CONTROLLERS:PATH", without controllers in version 2. Every group on the path may set a
// limit.
int cores_in_quota(const std::filesystem::path& root) {
  double cores = limits::threads;
  std::ifstream groups{root / "proc/self/cgroup"};
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ','), "cpu") == 0) continue;
    std::filesystem::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    for (const std::string& step : split(path, '/')) cores = std::min(cores, quota_of(group /= step));
  }
  return static_cast<int>(cores);
}

// CAF cannot recover from a thread that fails to start, so we find out first.
int workers_that_fit(int wanted) {
  constexpr int helpers = 5;    // the clock, the network, a solver and the like
  constexpr int per_worker = 3; // itself, and the room of two more for its columns or its players
  const int fitting = (threads_that_start(helpers + per_worker * wanted) - helpers) / per_worker;
  if (fitting < 1)
    throw run_failure{"cannot start the threads that one table needs; raise the limit on memory or on "
                      "processes (`ulimit -v` and `ulimit -u`)"};
  return fitting;
}

std::string fewer_threads(int fitting, int wanted) {
  return "the limits on memory or processes leave room for " + counted(fitting, "thread") + ", not " +
         grouped(wanted) + "; going on with that";
}

} // namespace dicegame
