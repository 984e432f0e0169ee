#pragma once

#include "actors/watchdog/watchdog.hpp"
#include "system/child_launcher.hpp"
#include "system/quota.hpp"

#include <caf/fwd.hpp>

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <memory>

namespace dicegame::actors {

class node_directory;

/// Takes whole lines that a player's program wrote in a match.
using log_keeper =
    std::function<void(const std::string& player, std::uint64_t match, std::string_view lines)>;

/// An actor system, with its child processes and its nodes. The thread that started it keeps watch, in
/// `supervise`.
class engine {
public:
  struct options {
    int threads = 1;
    bool network = false;
    std::optional<std::filesystem::path> tls = {};
    child_launcher::serving serve_as_child = {}; // if any player has `isolate`
    std::function<bool()> interrupted = {};
    std::function<void(caf::actor_system_config&)> scheduler = {}; // in place of ours
    std::function<void()> on_tick = {};                            // on the thread that supervises
    std::optional<std::size_t> solver_bytes = {};
    std::function<void(const std::string&)> warn = {}; // these two on any thread
    log_keeper log = {};
    bool is_node = false;
    bool is_child = false; // it seats an isolated player
  };

  /// Shuts the engine down within a deadline. If its actors will not stop, it is left to them.
  struct stopper {
    void operator()(engine* running) const;
  };
  using handle = std::unique_ptr<engine, stopper>;

  static handle start(options chosen);

  enum class ending { done, interrupted, hung };

  /// Waits until `done`, which is asked at each `wake` and each tick. Throws what was given to `fail`.
  ending supervise(const std::function<bool()>& done);

  /// Runs `work` on a thread of its own, and throws what it throws. It must own whatever it uses, because it
  /// is left running unless the ending is `done`.
  ending supervise_work(std::function<void()> work);

  void warn(const std::string& text) const {
    if (options_.warn) options_.warn(text);
  }
  void log(const std::string& player, std::uint64_t match, std::string_view lines) const {
    if (options_.log) options_.log(player, match, lines);
  }

  void wake();
  void fail(std::exception_ptr problem);

  /// After a suspension, a lost connection may well be no one's fault.
  bool has_just_woken() const;
  watchdog& watching() { return watchdog_; }
  /// What the watchdog has found, for the thread that supervises.
  const std::optional<stoppage>& lost_thread() const { return lost_thread_; }

  caf::actor_system& system() { return *system_; }
  child_launcher& children() { return *launcher_; }
  node_directory& nodes() { return *nodes_; }
  int threads() const { return options_.threads; }
  std::size_t solver_bytes() const {
    static const std::size_t usual = usable_memory() / 2;
    return options_.solver_bytes.value_or(usual);
  }

private:
  explicit engine(options chosen);
  ~engine();
  static std::chrono::seconds time_since_boot();

  options options_;
  watchdog watchdog_{options_.is_child};
  std::optional<stoppage> lost_thread_;
  std::mutex mutex_;
  std::condition_variable woken_;
  std::atomic<std::chrono::seconds> last_tick_ = time_since_boot();
  std::atomic<std::chrono::seconds> woke_at_ = -std::chrono::seconds{std::chrono::hours{1}};
  bool has_news_ = false;
  bool left_running_ = false;
  std::exception_ptr failure_;
  std::unique_ptr<child_launcher> launcher_;
  std::unique_ptr<caf::actor_system_config> config_;
  std::unique_ptr<caf::actor_system> system_;
  std::unique_ptr<node_directory> nodes_;
};

} // namespace dicegame::actors
