#include "games/pig/exact/turn.hpp"

#include "games/pig/exact/payoff.hpp"

#include <utility>

namespace dicegame::pig {

turn_tracer::turn_tracer(const roll_odds& odds, int goal)
    : odds_(odds), goal_(goal), reach_(static_cast<std::size_t>(goal) + odds.most_points()) {}

const turn_ends& turn_tracer::trace(const policy& player, int own, int other) {
  ends_.banks.clear();
  ends_.win = ends_.wipe = ends_.pass = ends_.leave = 0;

  const auto runs = player.row(own, other);
  auto next_run = runs.begin();
  double holds = 0;
  double rolls = 1;
  reach_[0] = 1;
  for (int total = 0, furthest = 0; total <= furthest; ++total) {
    if (next_run != runs.end() && next_run->from_turn_total == total) {
      // A roll of 0 points brings the same question again, and with it another chance to hold.
      const double asked = (next_run++)->hold_chance;
      const double moves_on = (1 - asked) * odds_.change;
      holds = keep_possible(asked / (asked + moves_on));
      rolls = moves_on / (asked + moves_on);
    }
    const double reach = keep_possible(std::exchange(reach_[total], 0));
    if (reach == 0) continue;
    if (own + total >= goal_) {
      ends_.win += reach;
      continue;
    }
    if (holds > 0) hold(keep_possible(reach * holds), own, total);
    if (rolls > 0) {
      roll(reach * rolls, total);
      furthest = total + odds_.most_points();
    }
  }

  ends_.pass = keep_possible(ends_.pass);
  ends_.wipe = keep_possible(ends_.wipe);
  ends_.leave += ends_.win + ends_.wipe;
  return ends_;
}

void turn_tracer::hold(double chance, int own, int turn_total) {
  if (turn_total == 0) {
    ends_.pass += chance;
    return;
  }
  ends_.banks.push_back({chance, own + turn_total});
  ends_.leave += chance;
}

void turn_tracer::roll(double chance, int turn_total) {
  ends_.pass += chance * odds_.bust;
  ends_.wipe += chance * odds_.wipe;
  for (const roll_odds::gain& gain : odds_.gains) reach_[turn_total + gain.points] += chance * gain.chance;
}

} // namespace dicegame::pig
