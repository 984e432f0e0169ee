#include "actors/pig/answer_cache.hpp"

#include "actors/pig/policies.hpp"
#include "actors/runtime/engine.hpp"
#include "base/bounded_cache.hpp"

namespace dicegame::actors {
namespace {

struct answer_caches : bounded_cache<answer_cache> {
  answer_caches() : bounded_cache(limits::remembered_bytes) {}
};

} // namespace

std::shared_ptr<answer_cache> answer_cache::of(const seat_setup& seat) {
  return seat.table->host.shared<answer_caches>()->keep(
      pure_identity(seat), std::make_shared<answer_cache>(seat.game().players.size()), 0);
}

void answer_cache::report_size(const seat_setup& seat) {
  const std::lock_guard lock{mutex_};
  if (is_discarded_) return;
  const auto all = seat.table->host.shared<answer_caches>();
  const std::string key = pure_identity(seat);
  all->forget(key);
  all->keep(key, shared_from_this(), memory_.bytes());
}

void answer_cache::discard(const seat_setup& seat) {
  const std::lock_guard lock{mutex_};
  if (!std::exchange(is_discarded_, true))
    seat.table->host.shared<answer_caches>()->forget(pure_identity(seat));
}

lane_list answer_cache::recall(const pig::positions& games, const lane_list& wanted,
                               column<pig::move>& moves) const {
  const std::shared_lock lock{mutex_};
  lane_list unknown;
  for (const std::uint32_t lane : wanted) {
    if (const auto known = memory_.recall(games, lane))
      moves[lane] = *known;
    else
      unknown.push_back(lane);
  }
  return unknown;
}

void answer_cache::find_out(const seat_setup& seat, const pig::positions& games, const lane_list& wanted,
                            const asking& ask, column<pig::move>& moves, bool keep) {
  const std::lock_guard one_at_a_time{asking_};
  const std::pair match{seat.game().id, seat.key};
  if (keep && fouls_.contains(match)) throw foul{fouls_.at(match)};
  const lane_list unknown = recall(games, wanted, moves);

  pig::answer_memory fresh{games.seats(), std::numeric_limits<std::size_t>::max()};
  lane_list distinct;
  for (const std::uint32_t lane : unknown) {
    if (fresh.recall(games, lane)) continue;
    fresh.remember(games, lane, pig::move::roll);
    distinct.push_back(lane);
  }
  if (distinct.empty()) return;

  const auto start = std::chrono::steady_clock::now();
  std::vector<pig::move> answers;
  try {
    answers = ask(distinct);
  } catch (const foul& caught) {
    if (!keep) throw;
    fouls_.emplace(match, caught);
    discard(seat);
    throw;
  }
  const std::chrono::nanoseconds each = (std::chrono::steady_clock::now() - start) / distinct.size();
  for (std::size_t i = 0; i < distinct.size(); ++i) fresh.remember(games, distinct[i], answers[i]);
  for (const std::uint32_t lane : unknown) moves[lane] = *fresh.recall(games, lane);

  const std::lock_guard lock{mutex_};
  quickest_answer_ = std::min(each, quickest_answer_.value_or(each));
  if (keep)
    for (const std::uint32_t lane : distinct) memory_.remember(games, lane, moves[lane]);
}

std::shared_ptr<const pig::move_table> answer_cache::complete(const seat_setup& seat) {
  try {
    std::shared_ptr<const pig::move_table> moves = move_table_of(seat);
    discard(seat);
    return moves;
  } catch (const forfeit&) {
    can_be_completed_ = false;
    return nullptr;
  }
}

bool answer_cache::is_worth_completing(const seat_setup& seat) const {
  const pig::rules& rules = pig_rules_of(*seat.table);
  const std::size_t goal = rules.goal;
  if (seat.game().players.size() != 2 || rules.final_round || seat.plays().time_budget ||
      goal > limits::completed_goal)
    return false;
  const std::size_t positions = goal * goal * (goal + 1) / 2;
  const std::shared_lock lock{mutex_};
  const auto left = static_cast<std::int64_t>(positions - std::min(positions, memory_.size()));
  // Answers come about three times as fast when they are asked for all at once.
  return can_be_completed_ && quickest_answer_ && 3 * effort_ >= left * quickest_answer_->count();
}

} // namespace dicegame::actors
