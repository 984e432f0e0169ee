#include "actors/runtime/engine.hpp"

#include "actors/net/network.hpp"
#include "actors/remote/directory.hpp"
#include "actors/runtime/scheduler.hpp"
#include "base/limits.hpp"
#include "system/threads.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/logger.hpp>
#include <dicegame/error.hpp>

#include <csignal>
#include <future>
#include <thread>

namespace dicegame::actors {
namespace {

/// Tells the owner of the table at which it happened. Throws run_failure if no one there takes the news.
void raise_alarm(const stoppage& lost) {
  if (const auto* why = std::get_if<forfeit>(&lost.blame)) {
    if (const auto& tell = lost.table->alarm.on_player_stopped) tell(lost.table->game->id, *why);
  } else if (const auto* fault = std::get_if<rules_fault>(&lost.blame)) {
    if (!lost.table->alarm.on_rules_fault) throw rules_stopped{*fault};
    lost.table->alarm.on_rules_fault(*fault);
  } else {
    throw run_failure{lost.report};
  }
}

} // namespace

engine::handle engine::start(options chosen) {
  return handle{new engine{std::move(chosen)}};
}

engine::engine(options chosen)
    : options_(std::move(chosen)), config_(std::make_unique<caf::actor_system_config>()) {
  // A player or a peer that hangs up must cause an error, not our death.
  if (const auto before = std::signal(SIGPIPE, SIG_IGN); before != SIG_DFL) std::signal(SIGPIPE, before);

  options_.threads = workers_that_fit(options_.threads);
  if (options_.scheduler)
    options_.scheduler(*config_);
  else
    use_table_scheduler(*config_, options_.threads, watchdog_.workers);
  if (options_.network || options_.is_child || options_.serve_as_child)
    net::enable_network(*config_, options_.tls);
  // Only a run gives up on silence. A parent and its child see each other die, and a node outlasts a Ctrl-Z.
  if (!options_.network || options_.is_node)
    config_->set("middleman.connection-timeout",
                 caf::timespan{options_.is_node ? limits::suspended_run : limits::longest_timeout});
  if (options_.serve_as_child) launcher_ = std::make_unique<child_launcher>(options_.serve_as_child);
  system_ = std::make_unique<caf::actor_system>(*config_);
  nodes_ = std::make_unique<node_directory>(*system_);
}

engine::~engine() {
  system_->await_all_actors_done(); // they use us to the last
  nodes_.reset();
  system_.reset();
}

void engine::stopper::operator()(engine* running) const {
  caf::logger::set_current_actor_system(nullptr); // CAF waits until every thread has let go of it
  if (running->left_running_) return;
  std::packaged_task<void()> stop{[running] { delete running; }};
  const auto stopped = stop.get_future();
  try {
    std::thread stopping{std::move(stop)};
    stopped.wait_for(limits::shutdown) == std::future_status::ready ? stopping.join() : stopping.detach();
  } catch (const std::system_error&) {
    return; // with no thread to spare, it is left to its actors
  }
}

engine::ending engine::supervise(const std::function<bool()>& done) {
  using clock = std::chrono::steady_clock;
  last_tick_ = time_since_boot();
  for (auto next_tick = clock::now() + limits::watchdog_tick; !done();) {
    if (options_.interrupted && options_.interrupted()) {
      left_running_ = true;
      return ending::interrupted;
    }
    if (clock::now() >= next_tick) {
      if (time_since_boot() - last_tick_.load() > limits::longest_silence) woke_at_ = time_since_boot();
      last_tick_ = time_since_boot();
      lost_thread_ = watchdog_.inspect();
      if (lost_thread_) {
        left_running_ = true;
        raise_alarm(*lost_thread_);
        return ending::hung;
      }
      if (options_.on_tick) options_.on_tick();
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
  auto ended = task.get_future();
  std::jthread working{[this, task = std::move(task)]() mutable {
    task();
    wake();
  }};
  const auto is_done = [&] { return ended.wait_for(std::chrono::seconds{0}) == std::future_status::ready; };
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
  ended.get();
  return ending::done;
}

bool engine::has_just_woken() const {
  const auto now = time_since_boot();
  return now - last_tick_.load() > limits::longest_silence ||
         now - woke_at_.load() < 2 * limits::longest_silence;
}

// The steady clock stands still while a laptop sleeps.
std::chrono::seconds engine::time_since_boot() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return std::chrono::seconds{now.tv_sec};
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

} // namespace dicegame::actors
