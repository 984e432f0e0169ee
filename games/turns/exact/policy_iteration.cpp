#include "games/turns/exact/policy_iteration.hpp"

#include "base/limits.hpp"
#include "games/turns/exact/component.hpp"

#include <unordered_set>

namespace dicegame::turns {
namespace {

using position_set = std::unordered_set<std::uint32_t>; // of kept positions

bool is_surely_better(bounds one, bounds other, policy wanted) {
  return wanted == policy::maximises ? lower(one) > upper(other) : upper(one) < lower(other);
}

/// Howard's policy iteration: value the moves that are chosen, change those that can be bettered, and repeat.
/// Two opposed seats go in Hoffman and Karp's order: the maximiser changes its moves only when the minimiser
/// has its best answer to them. The ranked objectives are lexicographic: each is optimised in turn, over the
/// moves that those before it leave tied.
///
/// A move that only goes round a loop is worth just as much as the best move, which is what defeats value
/// iteration. Here the first policy leaves the component wherever it can, and a move gives way only to one
/// that is surely better. So play never gets stuck in a loop, unless a seat gains by that.
class policy_iteration {
public:
  policy_iteration(std::span<const kept_graph> members, value_tables& tables, thread_pool& threads,
                   int worker)
      : tables_(tables), threads_(threads), worker_(worker), valuer_(tables.valuers[worker]) {
    for (const kept_graph& each : members) {
      positions_.push_back(each.position);
      graphs_.append(*each.graphs, each.graph);
    }
    allowed_.assign(graphs_.targets.size(), true);
    chosen_.resize(graphs_.nodes.size());
  }

  void solve() {
    const bool has_cycle = positions_.size() > 1 || std::ranges::count(graphs_.leaves, positions_[0]) > 0;
    for (rank_ = 0; rank_ < tables_.ranked_count; ++rank_) {
      if (has_cycle)
        optimise();
      else
        values()[positions_[0]] = follow(0, [&](const choice_node& at) { return best_allowed(at); });
      allow_only_best_moves();
    }
    const position_set stuck = stuck_as_chosen();
    const graph_list played = graphs_as_chosen(stuck);
    evaluate(played, tables_.ranked_count, tables_.objectives.size());
    note_traps(played, stuck);
  }

private:
  // `wanted` is the objective that is being optimised, and `values` are its values by kept position.
  const objective& wanted() const { return tables_.objectives[rank_]; }
  std::vector<bounds>& values() { return tables_.values[rank_]; }

  position_set all_members() const { return {positions_.begin(), positions_.end()}; }
  bounds worth(std::size_t edge) const { return valuer_.worth_of_edge(graphs_, edge); }

  /// Values a member's graph for the wanted objective, and calls `pick` at each choice.
  bounds follow(std::size_t member, const move_picker& pick) {
    const auto value_of_leaf = [&](std::uint32_t leaf) { return tables_.at_leaf(rank_, leaf); };
    return valuer_.follow(graphs_, member, wanted(), value_of_leaf, pick);
  }

  std::size_t best_allowed(const choice_node& at) const {
    return valuer_.best_move(graphs_, at, allowed_, at.policy_for(wanted()));
  }

  void optimise() {
    const position_set without_exit = choose_moves_that_leave();
    for (std::size_t round = 0; round < limits::policy_rounds; ++round) {
      if (!wanted().depends_on_ending_alone()) require_no_loop_outside(without_exit);
      const position_set stuck = wanted().depends_on_ending_alone() ? stuck_as_chosen() : without_exit;
      evaluate(graphs_as_chosen(stuck), rank_, rank_ + 1);
      if (!improve(policy::minimises) && !improve(policy::maximises)) return;
    }
    throw endless_play{positions_[0]};
  }

  /// Makes the first policy. Returns the members from which no allowed moves lead out of the component.
  position_set choose_moves_that_leave() {
    return never_leaving(all_members(), [&](const choice_node& at) {
      chosen_[at.node] = valuer_.best_move(graphs_, at, allowed_, policy::maximises);
      return chosen_[at.node];
    });
  }

  /// Turns, steps and points are counted only until play comes to a member that has no way to an exit. A
  /// policy that stays in any other loop has found one that scores points for ever, so there is no best.
  void require_no_loop_outside(const position_set& without_exit) {
    position_set others;
    for (const std::uint32_t position : positions_)
      if (!without_exit.contains(position)) others.insert(position);
    const position_set looping = never_leaving(std::move(others), as_chosen());
    if (!looping.empty()) throw endless_play{std::ranges::min(looping)};
  }

  /// Changes each of that side's moves that can surely be bettered. Returns whether its policy has changed.
  bool improve(policy side) {
    bool has_changed = false;
    for (std::size_t member = 0; member < positions_.size(); ++member)
      follow(member, [&](const choice_node& at) {
        if (at.policy_for(wanted()) != side) return chosen_[at.node];
        const std::size_t best = best_allowed(at);
        if (is_surely_better(worth(best), worth(chosen_[at.node]), side)) {
          chosen_[at.node] = best;
          has_changed = true;
        }
        return chosen_[at.node];
      });
    const bool may_stall = wanted().is_contested() && rank_ == 0; // or else all agree that the game must end
    return has_changed || (may_stall && stall(side));
  }

  /// A side that is behind gains by a game that never ends, though no single move shows it. This makes it
  /// stay wherever it can among the positions in which it is behind. Returns false if it can stay nowhere.
  bool stall(policy side) {
    const bounds endless_game = exactly(wanted().at_ending({ending::never}));
    position_set behind;
    for (const std::uint32_t position : positions_)
      if (is_surely_better(endless_game, values()[position], side)) behind.insert(position);
    if (behind.empty()) return false;

    // The other side leaves if it can, and this side stays if it can.
    const move_set playable = moves_playable_in_stall(side);
    std::vector<std::size_t> stalling = chosen_;
    const position_set stalled = never_leaving(std::move(behind), [&](const choice_node& at) {
      if (at.picks != side) return valuer_.best_move(graphs_, at, playable, policy::maximises);
      const std::size_t least_leaving = valuer_.best_move(graphs_, at, playable, policy::minimises);
      const bool surely_stays = middle(worth(least_leaving)) == 0;
      stalling[at.node] = surely_stays ? least_leaving : chosen_[at.node];
      return least_leaving;
    });
    for (std::size_t member = 0; member < positions_.size(); ++member)
      if (stalled.contains(positions_[member]))
        for (std::size_t node = graphs_.starts[member].node; node < graphs_.starts[member + 1].node; ++node)
          chosen_[node] = stalling[node];
    return !stalled.empty();
  }

  /// The moves that are not surely worse than the chosen ones. But the minimiser answers the maximiser's
  /// policy as it stands, so when the minimiser stalls, the maximiser has only its chosen moves.
  move_set moves_playable_in_stall(policy side) {
    move_set playable(graphs_.targets.size());
    for (std::size_t member = 0; member < positions_.size(); ++member)
      follow(member, [&](const choice_node& at) {
        const std::size_t chosen = chosen_[at.node];
        playable[chosen] = true;
        if (at.picks == side || side == policy::maximises)
          for (std::size_t edge = at.first_edge; edge < at.end_edge; ++edge)
            playable[edge] = !is_surely_better(worth(chosen), worth(edge), at.picks);
        return chosen;
      });
    return playable;
  }

  /// The largest part of `inside` that play never leaves. Members that may leave are dropped until none is
  /// found. While `pick` is called, the `worth` of an edge is its chance of leaving what is still inside.
  position_set never_leaving(position_set inside, const move_picker& pick) {
    const auto has_left = [&](std::uint32_t leaf) { return exactly(inside.contains(leaf) ? 0 : 1); };
    static constexpr objective any_chance{objective::kind::wins};
    std::size_t size_before = 0;
    while (inside.size() != size_before) {
      size_before = inside.size();
      for (std::size_t member = 0; member < positions_.size(); ++member)
        if (inside.contains(positions_[member]) &&
            middle(valuer_.follow(graphs_, member, any_chance, has_left, pick)) > 0)
          inside.erase(positions_[member]);
    }
    return inside;
  }

  move_picker as_chosen() const {
    return [this](const choice_node& at) { return chosen_[at.node]; };
  }

  /// The members from which the chosen moves never lead out of the component.
  position_set stuck_as_chosen() { return never_leaving(all_members(), as_chosen()); }

  /// Each member's graph with only the chosen moves. One that is `stuck` is made to end at once, as a game
  /// that never ends, so that the bounds can meet.
  graph_list graphs_as_chosen(const position_set& stuck) {
    graph_list played;
    for (std::size_t member = 0; member < positions_.size(); ++member)
      if (stuck.contains(positions_[member]))
        played.append_ending({ending::never}, !graphs_.rewards.empty());
      else
        tables_.pruners[worker_].append_pruned(graphs_, member, as_chosen(), played);
    return played;
  }

  void evaluate(const graph_list& played, std::size_t first_objective, std::size_t end_objective) {
    std::vector<kept_graph> members;
    members.reserve(positions_.size());
    for (std::uint32_t member = 0; member < positions_.size(); ++member)
      members.push_back({positions_[member], member, &played});
    evaluate_policy(std::move(members), first_objective, end_objective, tables_, threads_, worker_);
  }

  /// Allows only the moves that are as good as the best for the wanted objective, and chooses the first of
  /// them. It goes by the middle of the bounds, as the advisor does.
  void allow_only_best_moves() {
    const auto value_of_leaf = [&](std::uint32_t leaf) {
      return exactly(middle(tables_.at_leaf(rank_, leaf)));
    };
    for (std::size_t member = 0; member < positions_.size(); ++member)
      valuer_.follow(graphs_, member, wanted(), value_of_leaf, [&](const choice_node& at) {
        const std::size_t best = valuer_.keep_good_moves(graphs_, at, allowed_);
        chosen_[at.node] = first_move(at, allowed_);
        return best;
      });
  }

  /// Each stuck member is its own trap. A trap then spreads backwards to every member that can reach it.
  void note_traps(const graph_list& played, const position_set& stuck) {
    for (const std::uint32_t position : stuck) tables_.traps[position] = position;
    bool has_spread = true;
    while (has_spread) has_spread = spread_traps(played);
  }

  /// Gives each member that has no trap that of its first leaf that has one. Returns whether any got one.
  bool spread_traps(const graph_list& played) {
    std::vector<std::uint32_t>& traps = tables_.traps;
    bool has_spread = false;
    for (std::size_t member = 0; member < positions_.size(); ++member) {
      std::uint32_t& own = traps[positions_[member]];
      for (const std::uint32_t leaf : played.leaves_of(member))
        if (own == state_set::absent && !is_ending(leaf) && traps[leaf] != state_set::absent) {
          own = traps[leaf];
          has_spread = true;
        }
    }
    return has_spread;
  }

  value_tables& tables_;
  thread_pool& threads_;
  int worker_;
  graph_valuer& valuer_;
  std::vector<std::uint32_t> positions_; // of each member
  graph_list graphs_;                    // of each member
  std::size_t rank_ = 0;                 // the index of the wanted objective
  move_set allowed_;                     // the moves that the earlier objectives leave tied
  std::vector<std::size_t> chosen_;      // the policy: an edge for each node that is a choice
};

} // namespace

void solve_by_policy_iteration(std::span<const kept_graph> members, value_tables& tables,
                               thread_pool& threads, int worker) {
  policy_iteration{members, tables, threads, worker}.solve();
}

} // namespace dicegame::turns
