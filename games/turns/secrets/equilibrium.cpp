#include "games/turns/secrets/equilibrium.hpp"

#include "base/long_task.hpp"
#include "games/turns/exact/component_finder.hpp"
#include "games/turns/exact/explorer.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/secrets/regret_matching.hpp"
#include "games/turns/secrets/response.hpp"

namespace dicegame::turns {
namespace {

/// Shapley's value iteration for a stochastic game whose stages are rounds. Each round is solved with the
/// values of the rounds that it leads to, from the endings backwards, and again and again where rounds can
/// repeat.
class round_solver {
public:
  explicit round_solver(const problem& given) : given_(given) {}

  /// Its `value` is left out.
  mixed_solution solve() {
    explore();
    const rivalry opposed = given_.rules.code->has_payoffs ? rivalry_in_payoffs(given_) : rivalry{};
    even_ = opposed.even();
    values_.resize(rounds_.size());
    for (const sequence_form& round : rounds_)
      for (const sequence_form::way_out& each : round.ways_out)
        scale_ = std::max(scale_, std::abs(value_of(each.leaf)));

    long_task progress{"solving the rounds", rounds_.size()};
    for (const component_finder::level& level : components_.find_ready())
      for (const component_finder::component& members : level) {
        solve_component(members);
        progress.advance(members.size());
      }
    return {std::move(moves_), bounds{}, opposed};
  }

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
    if (!is_ending(leaf)) return values_[leaf];
    return given_.objectives[0].at_ending(ending_at(leaf)) - even_;
  }

  struct sweep_result {
    double change = 0; // the most that a round's value moved
    double gap = 0;    // the widest that a round's bounds were left
  };

  sweep_result sweep(const component_finder::component& members, double close_enough) {
    sweep_result most;
    for (const std::uint32_t number : members) {
      const bounds found = match_regrets(
          rounds_[number], [this](std::uint32_t leaf) { return value_of(leaf); }, close_enough, threads_,
          moves_);
      most.change =
          std::max(most.change, std::abs(middle(found) - std::exchange(values_[number], middle(found))));
      most.gap = std::max(most.gap, upper(found) - lower(found));
    }
    return most;
  }

  /// While the values still move, each round is solved only roughly.
  void solve_component(const component_finder::component& members) {
    const double finest = 1e-12 * scale_;
    constexpr double share_of_change = 0.05;
    const bool can_repeat =
        members.size() > 1 || std::ranges::count(components_.graph_of(members[0]).leaves(), members[0]) > 0;
    double change = scale_;
    for (std::size_t count = 1; can_repeat && count < limits::round_sweeps; ++count) {
      const double close_enough = std::max(finest, share_of_change * change);
      const sweep_result found = sweep(members, close_enough);
      const bool has_stalled = found.gap > close_enough;
      if (found.change <= (has_stalled ? found.gap : finest) && (has_stalled || close_enough == finest))
        break;
      change = std::max(found.change, share_of_change * change); // a rough sweep may move nothing
    }
    sweep(members, finest);
  }

  const problem& given_;
  thread_pool threads_{given_.threads};
  mixed_policy moves_{given_.rules.code->state_bytes};
  std::vector<sequence_form> rounds_; // the game opens with the first
  component_finder components_;
  std::vector<double> values_; // by round, as `value_of` gives them
  double even_ = 0;
  double scale_ = 0; // the largest that a value can be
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
mixed_solution solve_duel(const problem& given) {
  mixed_solution solved = round_solver{given}.solve();
  const problem played = played_with(given, solved.moves);
  solved.value = bounds{solved.opposed.total - upper(most_against(played, 1, solved.opposed)),
                        upper(most_against(played, 0, solved.opposed))};
  return solved;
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
