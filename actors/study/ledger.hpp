#pragma once

#include "games/result.hpp"

#include <mutex>

namespace dicegame::actors {

/// The results so far. A match counts its games from 0 with no holes: a range that comes early waits here
/// until those before it are in. Safe on any thread, so that a result can be had even if every worker hangs.
class ledger {
public:
  using results = std::map<std::uint64_t, match_result>;

  /// Enters a match, afresh or with the games that a checkpoint brought.
  void open(const match& game, tally done = {});
  /// Returns the rows of the ranges that count from now on, in order. Throws rules_failure if the sum has
  /// more names than it may.
  std::vector<game_rows> add(const match& game, game_range games, tally counts);
  void add_forfeit(std::uint64_t id, forfeit why);

  /// The games of that match that are done, or nothing if it needs no more.
  std::optional<std::uint64_t> games_done(std::uint64_t id) const;

  struct totals {
    std::uint64_t games_played = 0; // in this run
    double matches_done = 0;        // with the parts of those that are in play
  };
  totals progress() const;

  /// `read` must be quick, because the study waits for it.
  void look(const std::function<void(const results&)>& read) const;

  /// Hands over the results. Ranges that come after this are dropped.
  results close();

private:
  struct in_play {
    std::uint64_t games;
    std::map<std::uint64_t, tally> early = {}; // by first game
  };

  mutable std::mutex mutex_;
  results results_;
  std::map<std::uint64_t, in_play> in_play_;
  std::uint64_t games_played_ = 0;
};

} // namespace dicegame::actors
