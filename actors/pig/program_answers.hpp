#pragma once

#include "actors/answer_cache.hpp"
#include "actors/setup.hpp"
#include "games/pig/move_table.hpp"

#include <atomic>
#include <mutex>

namespace dicegame::actors {

/// A pure program's answers in Pig, which has so few positions that the tables take turns to ask about new
/// ones, and that it can pay to ask about them all.
class pig_program_answers final : public answer_cache {
public:
  using answer_cache::answer_cache;

  static std::shared_ptr<pig_program_answers> of(const seat_setup& seat);
  static position_keys keys_of(const pig::positions& games, const lane_list& lanes);

  /// `recall_or_ask`, for one thread at a time.
  answers ask_in_turn(const seat_setup& seat, const position_keys& positions, const asking& ask, bool keep);

  void add_effort(std::chrono::nanoseconds time) { effort_ += time.count(); }

  /// True once looking up and asking have cost as much as asking about all that is left would.
  /// Rare positions never stop coming, so a long run gets there.
  bool is_worth_completing(const seat_setup& seat) const;
  /// Asks about every position. Blocks. Null if the program fails at one, which is no forfeit: when this
  /// happens depends on the clock, and no game may ever reach it.
  std::shared_ptr<const pig::move_table> complete(const seat_setup& seat);

private:
  std::mutex asking_;
  // By match and key, so that the tables of one match do not each wait for the same time-out.
  std::map<std::pair<std::uint64_t, std::uint64_t>, foul> fouls_;
  std::atomic<bool> can_be_completed_ = true;
  std::atomic<std::int64_t> effort_ = 0;                                          // in nanoseconds
  std::atomic<double> quickest_answer_ = std::numeric_limits<double>::infinity(); // in nanoseconds
};

} // namespace dicegame::actors
