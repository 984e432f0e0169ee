#include "games/pig/exact/best_play.hpp"

#include "base/long_task.hpp"
#include "games/pig/exact/grid.hpp"
#include "games/pig/exact/tolerances.hpp"
#include "games/pig/exact/turn.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace dicegame::pig {
namespace {

constexpr double pair_tolerance = 1e-14;
constexpr int pure_newton_steps = 4; // after these, every other step is a bisection
constexpr int max_pair_steps = 100;  // enough halvings to reach the tolerance

/// What a turn is worth, measured from a *pass*: a turn that leaves the scores as they were, as a bust does.
/// Small gains then keep their digits, however likely a bust is.
struct prospect {
  double edge;  // win chance above that after a pass
  double leave; // the chance of not passing; the edge falls at this rate as a pass gains in value
};

/// The win chances of the mover after each way to end a turn, other than passing or winning.
struct exits {
  std::span<const double> next_chances; // the opponent's win chance, by the turn total that was banked
  double after_wipe;
};

/// Finds the best moves of one turn, by backward induction over the turn total.
class turn_planner {
public:
  turn_planner(const roll_odds& odds, int goal)
      : odds_(odds), prospects_(static_cast<std::size_t>(goal) + odds.most_points()) {}

  /// `after_pass` is the mover's win chance if it passes.
  prospect plan(const exits& ends, double after_pass) {
    const int needed = static_cast<int>(ends.next_chances.size());
    roll_leads_.resize(needed);
    std::fill_n(prospects_.begin() + needed, odds_.most_points(), prospect{1 - after_pass, 1});
    const prospect wiped{odds_.wipe * (ends.after_wipe - after_pass), odds_.wipe};
    for (int total = needed - 1; total > 0; --total) {
      const prospect rolled = roll(total, wiped);
      const prospect held{1 - after_pass - ends.next_chances[total], 1};
      roll_leads_[total] = rolled.edge - held.edge;
      prospects_[total] = rolled.edge > held.edge ? rolled : held;
    }
    return roll(0, wiped);
  }

  /// Writes the last plan as a row of the policy.
  void record(best_play& play, turn_start at) {
    holds_.assign(roll_leads_.size(), 0);
    for (std::size_t total = 1; total < holds_.size(); ++total)
      if (roll_leads_[total] <= tie_tolerance) {
        holds_[total] = 1;
        play.tie_loss = std::max(play.tie_loss, roll_leads_[total]);
      }
    play.moves.set_row(at.own, at.other, holds_);
  }

private:
  /// The prospect of rolling at that turn total. A bust is a pass, so it adds nothing.
  prospect roll(int total, prospect share_of_wipe) const {
    prospect sum = share_of_wipe;
    for (const roll_odds::gain& gain : odds_.gains) {
      const prospect& next = prospects_[total + gain.points];
      sum.edge += gain.chance * next.edge;
      sum.leave += gain.chance * next.leave;
    }
    return sum;
  }

  const roll_odds& odds_;
  std::vector<prospect> prospects_; // by turn total
  std::vector<double> roll_leads_;  // how much better rolling is than holding, by turn total
  std::vector<double> holds_;       // 1 or 0, by turn total
};

/// The win chance of each of two players, if it is the one to move.
struct pair_chances {
  double first;
  double second;
};

/// Solves two turns that pass to each other. Each function gives a prospect from the value of a pass.
///
/// With p the first player's chance after a pass, the two edges must be equal, and their difference falls
/// as p grows. It is linear while the moves stay the same, so Newton's method soon lands on the root.
template <class FirstTurn, class SecondTurn>
pair_chances solve_pair(const FirstTurn& first_turn, const SecondTurn& second_turn, double after_pass) {
  double low = 0;
  double high = 1;
  for (int steps = 1;; ++steps) {
    const prospect first = first_turn(after_pass);
    const prospect second = second_turn(1 - after_pass - first.edge);
    const double excess = first.edge - second.edge;
    const double slope = first.leave + (1 - first.leave) * second.leave;
    if (excess > 0)
      low = after_pass;
    else
      high = after_pass;
    const double newton = excess == 0 ? after_pass : after_pass + excess / slope;
    const double root = std::clamp(newton, low, high);
    if (std::abs(root - after_pass) <= pair_tolerance || steps == max_pair_steps)
      return {root + first.edge - first.leave * (root - after_pass), 1 - root};
    after_pass = steps > pure_newton_steps && steps % 2 == 1 ? (low + high) / 2 : root;
  }
}

/// Backward induction over the pairs of scores, from the goal down.
class best_play_search {
public:
  best_play_search(const roll_odds& odds, int goal, const policy* opponent,
                   std::span<const double> restart_chances)
      : grid_{goal, 2}, opponent_(opponent), restart_chances_(restart_chances), chances_(grid_.size()),
        own_planner_(odds, goal), rival_planner_(odds, goal), tracer_(odds, goal), play_{policy(goal)} {}

  best_play run() && {
    long_task rows{"finding the best play", static_cast<std::uint64_t>(grid_.goal)};
    for (int own = grid_.goal - 1; own >= 0; --own, rows.advance())
      if (opponent_ != nullptr)
        for (int other = grid_.goal - 1; other >= 0; --other) solve_against_opponent(own, other);
      else
        for (int other = own; other >= 0; --other) solve_against_itself(own, other);
    return std::move(play_);
  }

private:
  void solve_against_itself(int own, int other) {
    const exits rival_exits = exits_from({1, other, own});
    const pair_chances pair =
        solve(own, other, [&](double after_pass) { return rival_planner_.plan(rival_exits, after_pass); });
    if (own == other) return;
    // The same policy plays both seats, so this pair also solves its mirror image.
    chance({0, other, own}) = pair.second;
    chance({1, own, other}) = pair.first;
    rival_planner_.record(play_, {0, other, own});
  }

  void solve_against_opponent(int own, int other) {
    const exits rival_exits = exits_from({1, other, own});
    const turn_ends& ends = tracer_.trace(*opponent_, other, own);
    double earned = ends.win + ends.wipe * rival_exits.after_wipe;
    for (const turn_ends::bank& bank : ends.banks)
      earned += bank.chance * (1 - rival_exits.next_chances[bank.score - other]);
    solve(own, other, [&](double after_pass) {
      return prospect{earned - ends.leave * after_pass, ends.leave};
    });
  }

  template <class RivalTurn>
  pair_chances solve(int own, int other, const RivalTurn& rival_turn) {
    const exits own_exits = exits_from({0, own, other});
    const auto own_turn = [&](double after_pass) { return own_planner_.plan(own_exits, after_pass); };
    const pair_chances pair = solve_pair(own_turn, rival_turn, 1 - guess({1, other, own}));
    chance({0, own, other}) = pair.first;
    chance({1, other, own}) = pair.second;
    own_planner_.record(play_, {0, own, other});
    return pair;
  }

  exits exits_from(turn_start at) {
    return {{&chance(grid_.after(at, at.own)), static_cast<std::size_t>(grid_.goal - at.own)},
            1 - restart_chances_[grid_.restart_after_wipe(at)]};
  }

  /// A first guess at the win chance, by linear extrapolation from three solved neighbours. It mostly gives
  /// the right moves at once.
  double guess(turn_start at) {
    if (std::max(at.own, at.other) + 1 == grid_.goal) return 0.5;
    const auto near = [&](int own, int other) { return chance({at.mover, at.own + own, at.other + other}); };
    return std::clamp(near(1, 0) + near(0, 1) - near(1, 1), 0.0, 1.0);
  }

  double& chance(turn_start at) { return chances_[grid_.index(at)]; }

  position_grid grid_;
  const policy* opponent_;
  std::span<const double> restart_chances_;
  std::vector<double> chances_; // the mover's win chance, by position index
  turn_planner own_planner_;
  turn_planner rival_planner_;
  turn_tracer tracer_;
  best_play play_;
};

} // namespace

best_play find_best_play(const roll_odds& odds, int goal, const policy* opponent,
                         std::span<const double> restart_chances) {
  return best_play_search(odds, goal, opponent, restart_chances).run();
}

} // namespace dicegame::pig
