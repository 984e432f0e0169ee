#include "games/race/running_order.hpp"

#include "games/race/die.hpp"

#include <algorithm>

namespace dicegame::race {
namespace {

began draw_opening(const rules& played, std::uint64_t seed, std::uint64_t game_number, std::size_t players) {
  return {draw_targets(seed, played.sides, game_number, 1).faces.front(),
          dice{derived_key(seed, key_use::thrower), game_number}.roll(static_cast<int>(players)) - 1};
}

} // namespace

auto running_order::later() const {
  return [this](const due& one, const due& other) {
    return one.time != other.time ? one.time > other.time
                                  : clock_.goes_before(game_number_, other.player, one.player);
  };
}

running_order::running_order(const rules& played, std::uint64_t seed, std::uint64_t game_number,
                             std::vector<double> paces)
    : rules_(played), game_number_(game_number),
      opening_(draw_opening(played, seed, game_number, paces.size())), clock_(seed), paces_(std::move(paces)),
      racers_(paces_.size()), still_throwing_(paces_.size()) {
  if (rules_.first_by == order::clock)
    for (std::uint32_t player = 0; player < racers_.size(); ++player) schedule(player);
}

bool running_order::accept(int player, int face) {
  racer& own = racers_[player];
  if (own.has_hit_target || face < 1 || face > rules_.sides) return false;
  own.has_hit_target = face == opening_.target;
  if (rules_.first_by == order::clock)
    own.faces.push_back(face);
  else
    by_arrival_.push_back({player, face});
  return true;
}

std::optional<threw> running_order::next() {
  if (!by_arrival_.empty()) {
    const threw arrived = by_arrival_.front();
    by_arrival_.pop_front();
    return count(arrived.player, arrived.face);
  }
  if (by_clock_.empty()) return std::nullopt;
  const std::uint32_t player = by_clock_.front().player;
  racer& own = racers_[player];
  if (own.faces_taken == own.faces.size()) return std::nullopt;
  const threw counted = count(static_cast<int>(player), own.faces[own.faces_taken++]);
  std::pop_heap(by_clock_.begin(), by_clock_.end(), later());
  by_clock_.pop_back();
  if (counted.final_score == 0) schedule(player);
  return counted;
}

won running_order::result() const {
  won ended{leaders_.front(), racers_[leaders_.front()].throws};
  if (leaders_.size() > 1) ended.tied = leaders_;
  std::sort(ended.tied.begin(), ended.tied.end());
  return ended;
}

void running_order::schedule(std::uint32_t player) {
  racer& own = racers_[player];
  own.ticks += clock_.ticks(game_number_, player, own.throws);
  by_clock_.push_back({simulated_clock::time(own.ticks, paces_[player]), player});
  std::push_heap(by_clock_.begin(), by_clock_.end(), later());
}

threw running_order::count(int player, int face) {
  const std::uint32_t throws = ++racers_[player].throws;
  if (face != opening_.target) return {player, face};
  --still_throwing_;
  if (!leaders_.empty() && throws < racers_[leaders_.front()].throws) leaders_.clear();
  if (leaders_.empty() || throws == racers_[leaders_.front()].throws) leaders_.push_back(player);
  return {player, face, throws};
}

} // namespace dicegame::race
