#include "actors/engine.hpp"

#include "actors/net/network.hpp"
#include "actors/remote/nursery.hpp"
#include "actors/runtime/scheduler.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/logger.hpp>
#include <sched.h>

#include <csignal>
#include <fstream>
#include <future>
#include <thread>

namespace dicegame::actors {
namespace {

// A container may see many cores and be allowed the time of only a few.
int cores_in_quota() {
  double quota = 0;
  double period = 0;
  std::ifstream{"/sys/fs/cgroup/cpu.max"} >> quota >> period;
  return quota > 0 && period > 0 ? static_cast<int>(std::ceil(quota / period)) : limits::threads;
}

} // namespace

int usable_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return std::min({cores, cores_in_quota(), limits::threads});
}

engine::handle engine::start(options chosen) {
  return handle{new engine{std::move(chosen)}};
}

engine::engine(options chosen)
    : options_(std::move(chosen)), config_(std::make_unique<caf::actor_system_config>()) {
  // A player or a peer that hangs up must cause an error, not our death.
  if (const auto before = std::signal(SIGPIPE, SIG_IGN); before != SIG_DFL) std::signal(SIGPIPE, before);

  if (options_.scheduler)
    options_.scheduler(*config_);
  else
    use_table_scheduler(*config_, options_.threads, watchdog_);
  if (options_.network || options_.is_child || options_.isolated_players != nullptr)
    net::enable_network(*config_, options_.tls);
  // A parent and its child see each other die, and one that is only suspended by Ctrl-Z is not lost.
  if (!options_.network) config_->set("middleman.connection-timeout", caf::timespan{limits::longest_timeout});
  if (options_.isolated_players != nullptr) nursery_ = std::make_unique<nursery>(*options_.isolated_players);
  system_ = std::make_unique<caf::actor_system>(*config_);
}

engine::~engine() {
  system_->await_all_actors_done(); // they use us to the last
  forget_shared();
  system_.reset();
}

void engine::stopper::operator()(engine* running) const {
  caf::logger::set_current_actor_system(nullptr); // CAF waits until every thread has let go of it
  if (running->left_running_) return;
  std::packaged_task<void()> stop{[running] { delete running; }};
  const auto stopped = stop.get_future();
  std::thread stopping{std::move(stop)};
  if (stopped.wait_for(limits::shutdown) == std::future_status::ready) return stopping.join();
  stopping.detach();
}

engine::ending engine::supervise(const std::function<bool()>& done) {
  using clock = std::chrono::steady_clock;
  const auto stop_early = [this](ending why) {
    left_running_ = true;
    return why;
  };
  for (auto next_tick = clock::now() + limits::watchdog_tick; !done();) {
    if (options_.interrupted && options_.interrupted()) return stop_early(ending::interrupted);
    if (clock::now() >= next_tick) {
      if (watchdog_.inspect(limits::watchdog_tick)) return stop_early(ending::hung);
      next_tick = clock::now() + limits::watchdog_tick;
    }
    std::unique_lock lock{mutex_};
    woken_.wait_until(lock, next_tick, [&] { return has_news_; });
    has_news_ = false;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }
  return ending::done;
}

engine::ending engine::supervise_work(std::function<void()> work) {
  std::packaged_task<void()> task{std::move(work)};
  auto outcome = task.get_future();
  std::jthread working{[this, task = std::move(task)]() mutable {
    task();
    wake();
  }};
  const auto is_done = [&] { return outcome.wait_for(std::chrono::seconds{0}) == std::future_status::ready; };
  try {
    if (const ending end = supervise(is_done); end != ending::done) {
      working.detach();
      return end;
    }
  } catch (...) {
    left_running_ = true;
    working.detach();
    throw;
  }
  outcome.get();
  return ending::done;
}

void engine::wake() {
  const std::lock_guard lock{mutex_};
  has_news_ = true;
  woken_.notify_all();
}

void engine::fail(std::exception_ptr problem) {
  {
    const std::lock_guard lock{mutex_};
    if (!failure_) failure_ = std::move(problem);
  }
  wake();
}

void engine::forget_shared() {
  decltype(caches_) forgotten;
  const std::lock_guard lock{mutex_};
  forgotten.swap(caches_);
}

} // namespace dicegame::actors
