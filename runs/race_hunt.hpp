// Looks for races and deadlocks in a user's actor, by playing the same games under many schedules.
#pragma once

#include "actors/setup.hpp"

#include <atomic>

namespace dicegame::runs {

class race_hunt {
public:
  /// `table` seats the actor as that player, among players that cannot be at fault.
  race_hunt(actors::table_setup table, int player) : table_(std::move(table)), player_(player) {}

  using tracer = std::function<void(const traced_message&)>;

  // Both block. They throw the actor's forfeit, also for a pure one whose games differ.
  /// Returns how many it has tried, which is 0 if the actor has threads that no schedule can order.
  std::uint64_t try_many_schedules();
  void try_schedule(std::uint64_t number, const tracer& trace = {});

  /// The one that is being tried, or that has failed. Safe on any thread.
  std::uint64_t schedule() const { return schedule_; }

private:
  struct games_played {
    std::vector<game_event> story; // of one game, which is played by itself
    tally counts;                  // of several at once
  };

  /// Whether a pure actor answers otherwise than under the first schedule with these dice, but only when it
  /// has several games at once. Any other fault is thrown as a forfeit.
  bool differs_only_at_once(std::uint64_t number, const tracer& trace);
  games_played play(std::uint64_t number, const tracer& trace);
  tally play_at(actors::table_setup table, std::uint64_t number, game_range games) const;
  void require_same_story(const games_played& first, const games_played& now) const;

  actors::table_setup table_;
  int player_;
  std::map<std::uint64_t, games_played> references_; // by the first schedule that had those dice
  std::atomic<std::uint64_t> schedule_ = 0;
  const std::shared_ptr<std::atomic<bool>> has_escaped_ = std::make_shared<std::atomic<bool>>();
};

} // namespace dicegame::runs
