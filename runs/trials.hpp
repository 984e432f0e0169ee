// Whether custom players work, and how fast, before a long run relies on them.
#pragma once

#include "runs/active_run.hpp"

namespace dicegame::runs {

struct tried_player {
  std::string name;
  std::optional<forfeit> problem = {};
  double per_second = 0;
  double seconds_in_run = 0;    // its thinking in all its matches
  const char* unit = "answers"; // of `per_second`

  // Of an actor.
  std::optional<std::uint64_t> schedules = {}; // that it has passed; 0 if none can order it
  std::optional<std::uint64_t> failed_schedule = {};
  bool is_actor_elsewhere = false;
  bool is_pure = false; // else its answers under those schedules were not compared
};

struct trial_options {
  std::optional<std::string> player = {};     // tries only that player
  std::optional<std::uint64_t> schedule = {}; // tries only the actors, and only under that schedule
  std::function<void(const std::string& line)> trace = {};
};

using trial_listener = std::function<void(const tried_player&)>;

/// The same match, with `random` or a fair die in every other seat, so that no one else can be at fault.
std::shared_ptr<const match> among_random_players(match game, int tried, const catalogue& strategies);

/// Calls `show` for each entry with a custom player, on another thread. Returns the seconds that the run's
/// custom players would take on its threads.
double try_players(active_run& current, const catalogue& strategies, const trial_options& options,
                   const trial_listener& show);

} // namespace dicegame::runs
