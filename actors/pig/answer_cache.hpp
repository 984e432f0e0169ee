#pragma once

#include "actors/setup.hpp"
#include "games/pig/answer_memory.hpp"
#include "games/pig/move_table.hpp"

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace dicegame::actors {

/// What a pure program has answered, shared by all the tables at which it sits.
class answer_cache : public std::enable_shared_from_this<answer_cache> {
public:
  using asking = std::function<std::vector<pig::move>(const lane_list&)>;

  static std::shared_ptr<answer_cache> of(const seat_setup& seat);

  explicit answer_cache(std::size_t seats) : memory_(seats, limits::remembered_bytes_each) {}

  /// Fills in the moves that are known, and returns the other lanes.
  lane_list recall(const pig::positions& games, const lane_list& wanted, column<pig::move>& moves) const;

  /// Fills in all that are `wanted`, and calls `ask` about each position that is new. One thread asks at a
  /// time. A solver asks about each position only once, so it need not `keep` the answers.
  void find_out(const seat_setup& seat, const pig::positions& games, const lane_list& wanted,
                const asking& ask, column<pig::move>& moves, bool keep);

  /// Tells the engine's cache how large it is now.
  void report_size(const seat_setup& seat);

  /// Later matches start with a new one.
  void discard(const seat_setup& seat);

  void add_effort(std::chrono::nanoseconds time) { effort_ += time.count(); }

  /// True once looking up and asking have cost as much as asking about all that is left would.
  /// Rare positions never stop coming, so a long run gets there.
  bool is_worth_completing(const seat_setup& seat) const;
  /// Asks about every position. Blocks. Null if the program fails at one, which is no forfeit: when this
  /// happens depends on the clock, and no game may ever reach it.
  std::shared_ptr<const pig::move_table> complete(const seat_setup& seat);

private:
  mutable std::shared_mutex mutex_;
  std::mutex asking_;
  // By match and key, so that the tables of one match do not each wait for the same time-out.
  std::map<std::pair<std::uint64_t, std::uint64_t>, foul> fouls_;
  bool is_discarded_ = false;
  std::atomic<bool> can_be_completed_ = true;
  pig::answer_memory memory_;
  std::atomic<std::int64_t> effort_ = 0;
  std::optional<std::chrono::nanoseconds> quickest_answer_;
};

} // namespace dicegame::actors
