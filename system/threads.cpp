#include "system/threads.hpp"

#include "base/text.hpp"
#include "system/quota.hpp"

#include <dicegame/error.hpp>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <mutex>

namespace dicegame {
namespace {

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
