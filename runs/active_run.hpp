// A scenario on its way to a result. The program and the library both go through here.
#pragma once

#include "actors/runtime/engine.hpp"
#include "base/address.hpp"
#include "config/scenario.hpp"

namespace dicegame::runs {

using actors::engine;
using actors::seat_setup;
using actors::shared_table;

struct run_settings {
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> only_match = {};
  int threads = 1; // 0 leaves a study to `nodes`
  std::optional<std::size_t> batch = {};
  std::optional<std::size_t> solver_bytes = {};
  std::optional<learning_options> estimate = {}; // of --estimate
  std::vector<address> nodes = {};               // that share a study
  std::optional<std::filesystem::path> tls = {};
  std::function<bool()> interrupted = {};
  std::function<void()> on_tick = {};
  std::function<void(const std::string&)> warn = [](const std::string&) {}; // called on any thread
  actors::log_keeper log = {};
};

/// Each job of this folder takes one, and adds to its result.
struct active_run {
  /// Starts the actor system, and reaches every node. Throws bad_input or run_failure.
  active_run(const config::checked_scenario& scenario, const catalogue& strategies, run_settings chosen);

  /// Puts an empty result in place of the one so far. The scenario may name no new node.
  void start_afresh(const config::checked_scenario& scenario, std::uint64_t seed);

  std::uint64_t first_match() const { return options.only_match.value_or(0); }
  std::uint64_t end_match() const {
    return options.only_match ? *options.only_match + 1 : so_far.played.matches;
  }

  /// Once this is false, the result is partial and nothing more may be played.
  bool is_going_on() const { return ending == engine::ending::done && !failure; }

  /// Makes the tallies of each match of a turn game list its games or its moves.
  void list(listing wanted);

  /// For one game at a time, with no audience.
  actors::table_setup table_for(std::shared_ptr<const match> game, actors::alarms raised = {}) const {
    return {.host = *host,
            .cached = cached,
            .game = std::move(game),
            .alarm = std::move(raised),
            .estimate = options.estimate};
  }

  /// Calls `supervising`, which returns how it ended. A run_failure is kept in `failure`, so that the result
  /// so far is not lost. Every fault of the rules ends here too. The time goes into the result.
  void attempt(const std::function<engine::ending()>& supervising);

  /// Attempts blocking `work`, which must own whatever it uses, at a table of that match. Returns the forfeit
  /// of a player that fouls or hangs there.
  std::optional<forfeit> work_at(std::shared_ptr<const match> game,
                                 std::function<void(const shared_table&)> work);

  run_settings options;
  engine::handle host;
  std::shared_ptr<actors::caches> cached;
  result so_far;
  std::shared_ptr<const match> first; // of the matches that it plays
  engine::ending ending = engine::ending::done;
  std::exception_ptr failure;
};

/// For a scenario that gives no seed.
std::uint64_t pick_seed();

} // namespace dicegame::runs
