#include "games/turns/secrets/equilibrium.hpp"

#include "base/long_task.hpp"
#include "games/turns/exact/component_finder.hpp"
#include "games/turns/exact/explorer.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/secrets/double_oracle.hpp"
#include "games/turns/secrets/regret_matching.hpp"
#include "games/turns/secrets/response.hpp"

namespace dicegame::turns {
namespace {

/// Shapley's value iteration for a stochastic game whose stages are rounds. Each round is solved with the
/// values of the rounds that it leads to, from the endings backwards, and again and again where rounds can
/// repeat.
class round_solver {
public:
  explicit round_solver(const problem& given) : given_(given) {
    explore();
    if (given_.rules.code->has_payoffs) opposed = rivalry_in_payoffs(given_);
    values_.resize(rounds_.size());
    for (const sequence_form& round : rounds_)
      for (const sequence_form::way_out& each : round.ways_out)
        scale = std::max(scale, std::abs(value_of(each.leaf)));
  }

  const mixed_policy& solve() {
    long_task progress{"solving the rounds", rounds_.size()};
    for (const component_finder::level& level : components_.find_ready())
      for (const component_finder::component& members : level) {
        if (can_repeat(members)) settle(repeating_.emplace_back(members));
        widest_gap_ = std::max(widest_gap_, sweep(members, finest_gap()).gap);
        progress.advance(members.size());
      }
    return moves_;
  }

  /// As in Everett's recursive games, moves that let the other side repeat a round for ever can be worth as
  /// much as those that end the game. With a discount on later rounds, the side that is ahead prefers the
  /// end.
  const mixed_policy& solve_again_with(double discount) {
    constexpr int sweeps = 20;
    kept_of_later_rounds_ = 1 - discount;
    for (const component_finder::component& members : repeating_)
      for (int count = 0; count < sweeps; ++count) sweep(members, finest_gap());
    return moves_;
  }

  /// Whether that gap between the proven bounds is far more than the single rounds and the discount account
  /// for.
  bool could_narrow(double gap, double discount) const {
    constexpr double rounds_in_long_game = 1'000;
    return !repeating_.empty() && gap > rounds_in_long_game * std::max(widest_gap_, finest_gap()) &&
           gap > 10 * discount * scale;
  }

  rivalry opposed;
  double scale = 0; // the furthest that a value can be from a draw's

private:
  void explore() {
    long_task progress{"rounds explored", 0};
    state_set starts{given_.rules.code->state_bytes};
    starts.add(opening_of(given_).data());
    round_budget left{given_.most_work, given_.most_bytes};
    for (std::uint32_t number = 0; number < starts.size(); ++number) {
      const game_round explored = explore_round(given_, starts[number], moves_, left);
      sequence_form& round = rounds_.emplace_back(explored, moves_);
      graph_list leads_to; // of which the search for components reads only the leaves
      for (std::uint32_t next = 0; next < explored.next_rounds.size(); ++next)
        leads_to.leaves.push_back(starts.add(explored.next_rounds[next]));
      leads_to.finish_graph();
      for (sequence_form::way_out& each : round.ways_out)
        if (!is_ending(each.leaf)) each.leaf = leads_to.leaves[each.leaf];

      const std::size_t bytes = round.bytes() + leads_to.bytes() + 3 * given_.rules.code->state_bytes;
      left.bytes -= std::min(left.bytes, 2 * bytes); // with room for the arrays to grow
      if (left.steps) *left.steps -= explored.edges.size();
      components_.resize(starts.size());
      components_.begin_exploring(number);
      components_.add(std::move(leads_to), {&number, 1});
      progress.advance();
    }
  }

  /// To the first seat, over what a draw is worth. So a round that is not yet solved counts as a draw, as an
  /// endless game does.
  double value_of(std::uint32_t leaf) const {
    if (!is_ending(leaf)) return kept_of_later_rounds_ * values_[leaf];
    return given_.objectives[0].at_ending(ending_at(leaf)) - opposed.even();
  }

  /// Notes the moves that it finds, and returns what they guarantee. These bounds are not yet proven.
  bounds solve_round(const sequence_form& round, double close_enough) {
    const leaf_values values = [this](std::uint32_t leaf) { return value_of(leaf); };
    const round_sides sides{round_side{round, 0, values}, round_side{round, 1, values}};
    best_so_far best = double_oracle(sides);
    if (best.gap() > close_enough) match_regrets(sides, close_enough, threads_, best);
    for (const int side : {0, 1})
      for (const sequence_form::choice& each : round.sides[side].choices)
        std::copy_n(&best.chances[side][each.first_move], each.moves, moves_.chances_at(each.number).begin());
    return best.value();
  }

  struct sweep_result {
    double change = 0; // the most that a round's value moved
    double gap = 0;    // the widest that a round's bounds were left
  };

  sweep_result sweep(const component_finder::component& members, double close_enough) {
    sweep_result most;
    for (const std::uint32_t number : members) {
      const bounds found = solve_round(rounds_[number], close_enough);
      // It moves no further than it must. A loop would keep a value that had gone too far.
      const double value = std::max(lower(found), std::min(values_[number], upper(found)));
      most.change = std::max(most.change, std::abs(value - std::exchange(values_[number], value)));
      most.gap = std::max(most.gap, upper(found) - lower(found));
    }
    return most;
  }

  double finest_gap() const { return 1e-12 * scale; }

  bool can_repeat(const component_finder::component& members) const {
    return members.size() > 1 ||
           std::ranges::count(components_.graph_of(members[0]).leaves(), members[0]) > 0;
  }

  /// Sweeps until the values move by no more than the rounds' bounds can tell. While they still move much,
  /// each round is solved only roughly.
  void settle(const component_finder::component& members) {
    constexpr double share_of_change = 0.05;
    double change = scale;
    for (std::size_t count = 0; count < limits::round_sweeps; ++count) {
      const double close_enough = std::max(finest_gap(), share_of_change * change);
      const sweep_result found = sweep(members, close_enough);
      const bool can_do_better = found.gap <= close_enough && close_enough > finest_gap();
      if (!can_do_better && found.change <= std::max(found.gap, finest_gap())) return;
      change = std::max(found.change, close_enough); // a rough sweep may move nothing
    }
  }

  const problem& given_;
  thread_pool threads_{given_.threads};
  mixed_policy moves_{given_.rules.code->state_bytes};
  std::vector<sequence_form> rounds_; // the game opens with the first
  component_finder components_;
  std::vector<double> values_; // by round, as `value_of` gives them
  std::vector<component_finder::component> repeating_;
  double widest_gap_ = 0; // of any round, when it was last solved without a discount
  double kept_of_later_rounds_ = 1;
};

/// The same problem, with those moves in place of the solver's.
problem played_with(problem given, const mixed_policy& moves) {
  given.mixes.resize(given.seats.size());
  for (std::size_t seat = 0; seat < given.seats.size(); ++seat) {
    if (!is_solved(given.seats[seat])) continue;
    given.seats[seat] = policy::at_random;
    given.mixes[seat] = {std::shared_ptr<void>{}, &moves}; // which it does not own
  }
  return given;
}

// The first seat's moves get at least what a best response leaves them, and the second's concede at most what
// one takes. The game's value lies between, however the moves were found.
mixed_solution with_bounds(const problem& given, const mixed_policy& moves, const round_solver& rounds) {
  const problem played = played_with(given, moves);
  const auto most_for = [&](int seat) {
    try {
      return upper(most_against(played, seat, rounds.opposed));
    } catch (const endless_game&) { // a response can draw it out for too long to tell
      return rounds.opposed.even() + rounds.scale;
    }
  };
  return {moves, bounds{rounds.opposed.total - most_for(1), most_for(0)}, rounds.opposed};
}

mixed_solution solve_duel(const problem& given) {
  round_solver rounds{given};
  mixed_solution best = with_bounds(given, rounds.solve(), rounds);
  for (const double discount : {1e-12, 1e-9, 1e-6, 1e-3}) {
    if (!rounds.could_narrow(best.gap(), discount)) break;
    mixed_solution other = with_bounds(given, rounds.solve_again_with(discount), rounds);
    if (other.gap() < best.gap()) best = std::move(other);
  }
  return best;
}

// The moves go by views, so they may get less than the best, which goes by information sets.
mixed_solution solve_response(const problem& given) {
  const solution best = solve(given);
  mixed_solution solved{moves_of_response(given, best)};
  const bounds played = solve(played_with(given, solved.moves)).at_start[0];
  solved.value = bounds{std::min(lower(best.at_start[0]), lower(played)),
                        std::max(upper(best.at_start[0]), upper(played))};
  return solved;
}

} // namespace

mixed_solution solve_with_secrets(const problem& given) try {
  return given.is_duel() ? solve_duel(given) : solve_response(given);
} catch (...) {
  refuse_what_was_thrown(given, 0);
}

bounds most_against(const problem& played, int seat, rivalry opposed) {
  problem given = played;
  given.seats[seat] = policy::maximises;
  given.is_for_bound = true;
  given.most_work.reset(); // a response is part of a game whose size has passed
  given.objectives = {{.what = played.objectives[0].what,
                       .seat = seat,
                       .worth_of_draw = opposed.even(),
                       .at_stake = given.at_stake.get()},
                      {objective::kind::turns}}; // which step 6 in component.cpp needs
  return solve(given).at_start[0];
}

} // namespace dicegame::turns
