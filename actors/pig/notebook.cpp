#include "actors/pig/notebook.hpp"

#include "actors/engine.hpp"
#include "actors/pig/policies.hpp"
#include "base/bounded_cache.hpp"

#include <numeric>

namespace dicegame::actors {
namespace {

struct notebooks : bounded_cache<notebook> {
  notebooks() : bounded_cache(limits::remembered_bytes) {}
};

} // namespace

std::shared_ptr<notebook> notebook::of(const seat_setup& seat) {
  return seat.table->host.shared<notebooks>()->keep(
      pure_identity(seat), std::make_shared<notebook>(seat.game().players.size()), 0);
}

void notebook::file(const seat_setup& seat) {
  const std::lock_guard lock{mutex_};
  if (is_discarded_) return;
  const auto all = seat.table->host.shared<notebooks>();
  const std::string key = pure_identity(seat);
  all->forget(key);
  all->keep(key, shared_from_this(), memory_.bytes());
}

void notebook::discard(const seat_setup& seat) {
  const std::lock_guard lock{mutex_};
  if (!std::exchange(is_discarded_, true)) seat.table->host.shared<notebooks>()->forget(pure_identity(seat));
}

lane_list notebook::recall(const pig::positions& games, const lane_list& wanted,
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

void notebook::find_out(const seat_setup& seat, const pig::positions& games, const asking& ask,
                        column<pig::move>& moves, bool keep) {
  const std::lock_guard one_at_a_time{asking_};
  const std::pair match{seat.game().id, seat.key};
  if (keep && fouls_.contains(match)) throw foul{fouls_.at(match)};
  lane_list all(games.size);
  std::iota(all.begin(), all.end(), 0);
  const lane_list unknown = recall(games, all, moves);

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

bool notebook::is_worth_completing(std::size_t positions) const {
  const std::shared_lock lock{mutex_};
  const auto left = static_cast<std::int64_t>(positions - std::min(positions, memory_.size()));
  return can_be_completed_ && quickest_answer_ && effort_ >= left * quickest_answer_->count();
}

} // namespace dicegame::actors
