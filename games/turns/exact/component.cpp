// Value iteration on one strongly connected component, with bounds that are proven.
//
// A *member* is a kept position of the component, and an *exit* is any other leaf of the members' graphs. The
// proof is for one objective at a time: first for the aim with all moves, and then for each objective with
// only the moves that are made. `covering`, in solver.cpp, joins the two bounds on the aim.
//
// Let v hold a value for each member. Let T(v) be the Bellman update in real numbers: each member's graph is
// valued with v at the members and the true values at the exits. The true values v* satisfy T(v*) = v*. The
// claim is that the lower bounds l and the upper bounds u end with l ≤ v* ≤ u. The steps are given for l, and
// u is its mirror image. An inequality is meant for every member.
//
// 1. The update that is computed, F, errs outwards: F(l) ≤ T(l). That is because the bounds at the exits
//    hold, by induction over the components; a mean, a maximum and a minimum are all monotone; and each node
//    is rounded outwards by as much as rounding can have moved it, in `rounded_outwards`.
// 2. Without a cycle, T does not depend on v, so F(l) ≤ v*. One update is enough.
// 3. With cycles, the iteration stops only when F(l) > l. By step 1, then, T(l) > l.
// 4. T(l) > l implies l ≤ v*. Suppose not, and let d > 0 be the most by which l exceeds v*, at the member m.
//    T is monotone, and raising every member by d raises T by at most d, since chances add up to 1. So
//    T(l) ≤ T(v* + d) ≤ v* + d, which at m is l. That contradicts T(l) > l.
//
// That proves the claim. Step 4 is the comparison principle for a strict subsolution. It needs no discount
// and no contraction, and does not ask how l was found. So the values are free to move by Newton's method, in
// single precision. Step 5 is a shortcut that saves the iteration, and step 6 supplies its premise.
//
// 5. If the objective is a chance, all exits have the same bounds, and play surely reaches an exit, then
//    those bounds hold at every member, whose value is a mean of the exits' values. Moves that stay for ever
//    do no better: an endless game is worth 0, and where a seat minimises, the shortcut is not taken. By the
//    same argument, a chance to which no ending adds is 0 everywhere, and is left out: see `is_zero`.
// 6. The turns are always an objective, and never take that shortcut. If play could stay among some members
//    for ever, their iteration would fail with `endless_play`. For weight each member by how often play is
//    there in the long run: the weighted mean of T(v) - v is the same for every v, so T(l) > l and T(u) < u
//    cannot both hold. The caller of `evaluate_policy` shows for itself that play reaches an exit.
//
// What the proof leaves out:
// - errors of second order, underflow, and the cancelling of lower bounds that are just below 0;
// - more than six roundings in the chance of one outcome, as `roundings_in_chance` explains;
// - half a unit in the last place where a node of one term comes to a power of 2, which the outward rounding
//   does not move, and where step 5 copies a share of a win such as 1/3;
// - a first sweep whose margin is lost in the rounding of large values, and so shows only F(l) ≥ l;
// - a move at the very edge of `move_tolerance`, which the advisor may judge otherwise.
#include "games/turns/exact/component.hpp"

#include "base/limits.hpp"
#include "games/turns/exact/newton_steps.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

// Step 3 needs a strict inequality. So the iteration does not look for l = F(l), but for l = F(l) - margin,
// and u = F(u) + margin. The bounds then end up apart by about twice the margin, times the number of members
// that play passes through. These are the margins for values whose `scale_` is 1.
constexpr double margin_for_chances = 0x1p-42;
constexpr double margin_for_totals = 0x1p-45; // of any other objective

/// The iteration stops when F(l) - margin is within this share of the margin from l. It must be less than 1:
/// the rest of the margin is what makes F(l) > l.
constexpr double share_of_margin_to_stop = 0.75;
/// Newton's method aims well inside that.
constexpr double share_of_margin_to_aim_for = 0.125;

/// Infinite if a step of Newton's method has overflowed, since a NaN would be lost in the next comparison.
bounds safe_magnitude(bounds both) {
  return std::isnan(lower(both) + upper(both)) ? exactly(std::numeric_limits<double>::infinity())
                                               : magnitude(both);
}

double largest_magnitude(bounds both) {
  const bounds sizes = safe_magnitude(both);
  return std::max(lower(sizes), upper(sizes));
}

/// What one sweep finds, over some members.
struct sweep_result {
  bounds residuals{};            // the most that any lower bound would move, and any upper bound
  std::uint32_t worst_place = 0; // where the larger of the two is
  double largest_value = 0;

  double residual() const { return std::max(lower(residuals), upper(residuals)); }

  void include(const sweep_result& more) {
    if (more.residual() > residual()) worst_place = more.worst_place;
    residuals = larger(residuals, more.residuals);
    largest_value = std::max(largest_value, more.largest_value);
  }
};

/// Tells when to give up: after too many sweeps in a row that leave the residual about as it was.
class progress_watch {
public:
  /// Throws endless_play if the bounds are taken never to meet.
  void require_progress(const sweep_result& swept) {
    constexpr double share_that_is_progress = 0.99;
    if (swept.residual() < share_that_is_progress * least_residual_) {
      least_residual_ = swept.residual();
      fruitless_sweeps_ = 0;
    }
    if (fruitless_sweeps_ > limits::fruitless_sweeps || !std::isfinite(swept.residual()))
      throw endless_play{swept.worst_place};
  }

  void count_sweeps(std::size_t sweeps) { fruitless_sweeps_ += sweeps; }

private:
  double least_residual_ = std::numeric_limits<double>::infinity();
  std::size_t fruitless_sweeps_ = 0;
};

/// Value iteration in interval arithmetic, sped up by Newton's method. The top of this file has the proof.
class value_iteration {
public:
  value_iteration(component_graphs members, value_tables& tables)
      : members_(std::move(members)), tables_(tables) {}

  void solve() {
    if (tables_.ranked_count == 0) return evaluate_objectives(0, tables_.objectives.size());

    // The tables have the aim twice: as the ranked objective, and then as the first of the problem's own.
    constexpr std::size_t aim_at_best = 0;
    constexpr std::size_t aim_as_played = 1;
    solve_objective(aim_at_best, task::optimise);
    keep_only_moves_made();
    std::ranges::copy(values_of(aim_at_best), values_of(aim_as_played).begin());
    solve_objective(aim_as_played, task::evaluate_from_optimum);
    evaluate_objectives(aim_as_played + 1, tables_.objectives.size());
  }

  void evaluate_objectives(std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index)
      if (!tables_.is_zero[index]) solve_objective(index, task::evaluate);
  }

private:
  enum class task {
    optimise,
    evaluate,
    /// A move within the tolerance of the best gives a little away, which adds up if it is made often. So the
    /// aim is worked out again for the moves that are made, starting from its best values.
    evaluate_from_optimum,
  };

  /// Of the members, for the objective with that index.
  std::span<bounds> values_of(std::size_t index) const {
    return {&tables_.values[index][members_.place_of(0)], members_.size()};
  }

  const objective& wanted() const { return tables_.objectives[index_]; }

  void solve_objective(std::size_t index, task asked) {
    index_ = index;
    values_ = values_of(index);
    const std::optional<std::uint32_t> first_exit =
        members_.find_exit([](std::uint32_t /*leaf*/) { return true; });
    if (!first_exit) throw endless_play{members_.place_of(0)};
    const bounds at_first_exit = tables_.at_leaf(index, *first_exit);

    is_valuer_current_ = false;
    if (is_decided_by_exits(at_first_exit, asked)) { // step 5
      start_from(at_first_exit);
    } else if (members_.may_have_cycle()) { // steps 3, 4 and 6
      if (asked != task::evaluate_from_optimum) start_from(at_first_exit);
      iterate(asked);
    } else { // step 2
      values_[0] = updated(0, tables_.valuers[members_.runner().worker]);
      is_valuer_current_ = true;
    }
  }

  /// Step 5. A seat minimises a chance only where a game without a winner is worth something.
  bool is_decided_by_exits(bounds at_first_exit, task asked) const {
    const bool may_gain_by_staying =
        asked == task::optimise && wanted().worth_of_draw > 0 && members_.may_have_cycle();
    if (!wanted().is_chance() || may_gain_by_staying) return false;
    return !members_.find_exit([&](std::uint32_t leaf) {
      const bounds each = tables_.at_leaf(index_, leaf);
      return lower(each) != lower(at_first_exit) || upper(each) != upper(at_first_exit);
    });
  }

  void start_from(bounds value) {
    std::ranges::fill(values_, value);
    scale_ = 1;
  }

  /// F(v) at that member.
  bounds updated(std::size_t member, graph_valuer& valuer) const {
    return valuer.evaluate(members_[member], wanted(),
                           [&](std::uint32_t leaf) { return tables_.at_leaf(index_, leaf); });
  }

  /// Fetches the values that a later member will need, which lie all over the table. GCC would drop a call
  /// of it, as having no effect.
  [[gnu::always_inline]] void prefetch_after(std::size_t member) const {
    constexpr std::size_t ahead = 4;
    if (member + ahead >= members_.size()) return;
    const graph_view later = members_[member + ahead];
    __builtin_prefetch(later.shape.get());
    const bounds* const values = tables_.values[index_].data();
    for (const std::uint32_t leaf : later.leaves) __builtin_prefetch(values + (is_ending(leaf) ? 0 : leaf));
  }

  void iterate(task asked) {
    newton_steps newton{members_.runner(), asked == task::optimise};
    progress_watch watch;
    while (true) {
      const double margin = (wanted().is_chance() ? margin_for_chances : margin_for_totals) * scale_;
      const sweep_result swept = sweep(margin, newton);
      // Step 3. A sweep changes no value, so these are the very l and u that it has tested.
      if (swept.residual() < margin * share_of_margin_to_stop) return;

      watch.require_progress(swept);
      rescale(swept.largest_value);
      const std::size_t linear_sweeps = newton.take_step(
          swept.residuals, {margin * share_of_margin_to_stop, margin * share_of_margin_to_aim_for}, values_);
      watch.count_sweeps(1 + linear_sweeps);
    }
  }

  /// Keeps the margin far above the rounding of the values, which step 3 counts on. A change of scale moves
  /// the fixed point, so the scale stays while the largest value is between half of it and all of it.
  void rescale(double largest_value) {
    constexpr double headroom = 1.25;
    if (largest_value > scale_ || 2 * largest_value < scale_)
      scale_ = std::max(1.0, headroom * largest_value);
  }

  /// Finds how far each bound is from F with that margin, and sets up the next step of Newton's method.
  sweep_result sweep(double margin, newton_steps& newton) {
    results_.resize(blocks_for(members_.size()));
    members_.runner().for_each_block([&](const block& part) {
      results_[part.number] = sweep_block(part, bounds{-margin, margin}, newton);
    });
    sweep_result all;
    for (const sweep_result& each : results_) all.include(each);
    return all;
  }

  sweep_result sweep_block(const block& part, bounds outwards, newton_steps& newton) {
    graph_valuer& valuer = tables_.valuers[part.worker];
    sweep_result result;
    for (std::size_t member = part.first_member; member < part.end_member; ++member) {
      prefetch_after(member);
      const bounds value = updated(member, valuer) + outwards;
      const bounds residual = value - values_[member];
      result.include({safe_magnitude(residual), members_.place_of(member), largest_magnitude(value)});

      newton.system().set_constant(member, residual);
      if (const std::optional<bound_side> side = newton.wants_slopes_of()) {
        const graph_view graph = members_[member];
        const std::span chances = valuer.chances_of_slots(*side);
        newton.system().set_slopes(member, graph.leaves.size(), [&](std::size_t i) {
          return linear_system::slope{static_cast<float>(chances[graph.shape->leaves[i].slot]),
                                      members_.member_at(graph.leaves[i])};
        });
      }
    }
    return result;
  }

  /// Prunes each graph to the moves that a solved player makes. Its `advisor` will know only the middle of
  /// each position's bounds, so the moves are picked by the middles here too. A lone member with narrow
  /// bounds saves that work, and goes by the evaluation that it has just had.
  void keep_only_moves_made() {
    const bool can_reuse_valuer = is_valuer_current_ && is_as_good_as_its_middle(values_[0]);
    members_.replace_graphs([&](std::size_t member, int worker, graph_list& out) {
      graph_valuer& valuer = tables_.valuers[worker];
      if (!can_reuse_valuer)
        valuer.evaluate(members_[member], wanted(),
                        [&](std::uint32_t leaf) { return exactly(middle(tables_.at_leaf(index_, leaf))); });
      const auto move_made = [&](const graph_shape::node& at) { return valuer.first_good_move(at); };
      tables_.pruners[worker].append_pruned(members_[member], std::ref(move_made), tables_.shapes, out);
    });
  }

  /// Whether the bounds are much closer than the tolerance that decides between moves.
  static bool is_as_good_as_its_middle(bounds value) {
    constexpr double negligible_width = limits::move_tolerance / 100;
    return upper(value) - lower(value) < negligible_width * std::max(1.0, largest_magnitude(value));
  }

  component_graphs members_;
  value_tables& tables_;
  std::vector<sweep_result> results_; // of the last sweep, by block

  // These belong to the objective that is being solved, or was solved last.
  std::size_t index_ = 0;          // in the tables
  std::span<bounds> values_;       // by member
  double scale_ = 1;               // at least 1; after a sweep, about the largest value
  bool is_valuer_current_ = false; // there is one member, and the worker's valuer still has its nodes' values
};

} // namespace

void solve_by_value_iteration(component_graphs members, value_tables& tables) {
  value_iteration{std::move(members), tables}.solve();
}

void evaluate_policy(component_graphs members, std::size_t first, std::size_t end, value_tables& tables) {
  value_iteration{std::move(members), tables}.evaluate_objectives(first, end);
}

} // namespace dicegame::turns
