#pragma once

#include "actors/watchdog/stoppage.hpp"
#include "games/turns/rules_watch.hpp"

#include <mutex>

namespace dicegame::actors {

/// A turn game's rules, for the calls of one actor or one thread of a solver.
struct watched_rules {
  watched_rules(shared_table at, turns::table_rules seated)
      : table(std::move(at)), rules(std::move(seated)) {}

  /// With the number of its table's match.
  rules_fault in_match(rules_fault found) const;
  /// `cause` completes "the rules of X". It names the position that the rules are working on.
  stoppage blame(const std::string& cause) const;

  shared_table table;
  turns::table_rules rules;
  turns::rules_watch watch;
};

/// Notices rules that do not return, on whatever thread.
class rules_hang_watch {
public:
  /// They are watched for as long as they live.
  void add(const std::shared_ptr<watched_rules>& rules);
  std::vector<std::shared_ptr<watched_rules>> all();

  /// Call it at each `limits::watchdog_tick`.
  std::optional<stoppage> find_hang();

  /// As of the last `find_hang`.
  bool is_any_stalled() const { return is_any_stalled_; }

private:
  std::mutex mutex_;
  std::vector<std::weak_ptr<watched_rules>> watched_;
  std::atomic<bool> is_any_stalled_ = false;
};

} // namespace dicegame::actors
