#include "games/turns/exact/policy_iteration.hpp"

#include "base/limits.hpp"

#include <unordered_set>

namespace dicegame::turns {
namespace {

using position_set = std::unordered_set<std::uint32_t>; // by their numbers among the kept ones

bool is_surely_better(bounds one, bounds other, policy wanted) {
  return wanted == policy::maximises ? one[0] > other[1] : one[1] < other[0];
}

/// Howard's policy iteration, in Hoffman and Karp's order where two seats are opposed: value the moves that
/// are chosen, change those that can be bettered, and repeat.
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
      numbers_.push_back(each.number);
      graphs_.append(*each.graphs, each.graph);
    }
    allowed_.assign(graphs_.edges.size(), true);
    chosen_.resize(graphs_.nodes.size());
  }

  void solve() {
    const bool has_cycle = numbers_.size() > 1 || std::ranges::count(graphs_.leaves, numbers_[0]) > 0;
    for (current_ = 0; current_ < tables_.ranked; ++current_) {
      if (has_cycle)
        optimise();
      else
        values()[numbers_[0]] = follow(0, [&](const choice_node& at) { return best_allowed(at); });
      allow_only_best_moves();
    }
    const position_set stuck = stuck_as_chosen();
    note_traps(evaluate_as_chosen(tables_.ranked, tables_.objectives.size(), stuck), stuck);
  }

private:
  const objective& current() const { return tables_.objectives[current_]; }
  std::vector<bounds>& values() { return tables_.of_objective[current_]; }
  position_set all_members() const { return {numbers_.begin(), numbers_.end()}; }
  bounds worth(std::size_t edge) const { return valuer_.worth_of_edge(graphs_, edge); }

  bounds value_of_leaf(std::uint32_t leaf) {
    return (leaf & graph_list::ending) != 0 ? bounds{} + current().at_ending(leaf) : values()[leaf];
  }

  bounds follow(std::size_t member, const move_picker& pick) {
    const auto of_leaf = [&](std::uint32_t leaf) { return value_of_leaf(leaf); };
    return valuer_.follow(graphs_, member, current().what, of_leaf, pick);
  }

  std::size_t best_allowed(const choice_node& at) const {
    return valuer_.best_move(graphs_, at, allowed_, at.towards(current().what));
  }

  void optimise() {
    const position_set without_way_out = never_leaving(all_members(), [&](const choice_node& at) {
      return chosen_[at.node] = valuer_.best_move(graphs_, at, allowed_, policy::maximises);
    });
    for (std::size_t round = 0; round < limits::policy_rounds; ++round) {
      if (!current().is_chance()) require_no_loop_outside(without_way_out);
      evaluate_as_chosen(current_, current_ + 1, current().is_chance() ? stuck_as_chosen() : without_way_out);
      if (!improve(policy::minimises) && !improve(policy::maximises)) return;
    }
    throw endless{numbers_[0]};
  }

  /// Turns, steps and points are counted only until play comes to where there is no way out. A policy that
  /// stays in any other loop has found one that scores points for ever, so there is no best.
  void require_no_loop_outside(const position_set& without_way_out) {
    position_set others;
    for (const std::uint32_t number : numbers_)
      if (!without_way_out.contains(number)) others.insert(number);
    const position_set looping = never_leaving(std::move(others), as_chosen());
    if (!looping.empty()) throw endless{std::ranges::min(looping)};
  }

  /// False if that side can do no better.
  bool improve(policy side) {
    bool has_changed = false;
    for (std::size_t member = 0; member < numbers_.size(); ++member)
      follow(member, [&](const choice_node& at) {
        if (at.towards(current().what) != side) return chosen_[at.node];
        if (const std::size_t best = best_allowed(at);
            is_surely_better(worth(best), worth(chosen_[at.node]), side)) {
          chosen_[at.node] = best;
          has_changed = true;
        }
        return chosen_[at.node];
      });
    return has_changed || (current().what == objective::kind::wins && stall(side));
  }

  /// A side that is behind gains by a game that never ends, though no single move shows it. This makes it
  /// stay wherever it can among the positions in which it is behind. False if there is no such place.
  bool stall(policy side) {
    const bounds endless_game = bounds{} + current().at_ending(objective::never_ends);
    position_set behind;
    for (const std::uint32_t number : numbers_)
      if (is_surely_better(endless_game, values()[number], side)) behind.insert(number);
    if (behind.empty()) return false;

    // The minimiser answers the maximiser's policy as it stands. The maximiser must allow for any good
    // answer.
    move_set playable(graphs_.edges.size());
    for (std::size_t member = 0; member < numbers_.size(); ++member)
      follow(member, [&](const choice_node& at) {
        const std::size_t chosen = chosen_[at.node];
        playable[chosen] = true;
        if (at.kind == side || side == policy::maximises)
          for (std::size_t edge = at.first_edge; edge < at.end_edge; ++edge)
            playable[edge] = !is_surely_better(worth(chosen), worth(edge), at.kind);
        return chosen;
      });

    std::vector<std::size_t> stalling = chosen_;
    const position_set stalled = never_leaving(std::move(behind), [&](const choice_node& at) {
      if (at.kind != side) return valuer_.best_move(graphs_, at, playable, policy::maximises);
      const std::size_t safest = valuer_.best_move(graphs_, at, playable, policy::minimises);
      stalling[at.node] = middle(worth(safest)) == 0 ? safest : chosen_[at.node];
      return safest;
    });
    for (std::size_t member = 0; member < numbers_.size(); ++member)
      if (stalled.contains(numbers_[member]))
        for (std::size_t node = graphs_.starts[member].nodes; node < graphs_.starts[member + 1].nodes; ++node)
          chosen_[node] = stalling[node];
    return !stalled.empty();
  }

  /// The largest part of `inside` that play never leaves. To `pick`, an edge is worth its chance of leaving.
  position_set never_leaving(position_set inside, const move_picker& pick) {
    const auto has_left = [&](std::uint32_t leaf) { return bounds{} + (inside.contains(leaf) ? 0.0 : 1.0); };
    for (std::size_t size_before = 0; size_before != inside.size();) {
      size_before = inside.size();
      for (std::size_t member = 0; member < numbers_.size(); ++member)
        if (inside.contains(numbers_[member]) &&
            middle(valuer_.follow(graphs_, member, objective::kind::wins, has_left, pick)) > 0)
          inside.erase(numbers_[member]);
    }
    return inside;
  }

  move_picker as_chosen() const {
    return [this](const choice_node& at) { return chosen_[at.node]; };
  }

  position_set stuck_as_chosen() { return never_leaving(all_members(), as_chosen()); }

  /// Works out those objectives, and returns the graphs of the chosen moves.
  graph_list evaluate_as_chosen(std::size_t first_objective, std::size_t end, const position_set& stuck) {
    graph_list played;
    std::vector<kept_graph> members;
    members.reserve(numbers_.size());
    for (std::uint32_t member = 0; member < numbers_.size(); ++member) {
      if (stuck.contains(numbers_[member]))
        played.append_ending(objective::never_ends, !graphs_.points.empty());
      else
        valuer_.add_play(graphs_, member, as_chosen(), played);
      members.push_back({numbers_[member], member, &played});
    }
    evaluate_component(std::move(members), first_objective, end, tables_, threads_, worker_);
    return played;
  }

  /// And chooses the first of them. It goes by the middle of the bounds, as the advisor does.
  void allow_only_best_moves() {
    const auto of_leaf = [&](std::uint32_t leaf) { return bounds{} + middle(value_of_leaf(leaf)); };
    for (std::size_t member = 0; member < numbers_.size(); ++member)
      valuer_.follow(graphs_, member, current().what, of_leaf, [&](const choice_node& at) {
        const std::size_t best = valuer_.keep_best_moves(graphs_, at, allowed_);
        chosen_[at.node] = first_move(at, allowed_);
        return best;
      });
  }

  void note_traps(const graph_list& played, const position_set& stuck) {
    std::vector<std::uint32_t>& traps = tables_.traps;
    for (const std::uint32_t number : stuck) traps[number] = number;
    for (bool has_spread = true; has_spread;) {
      has_spread = false;
      for (std::size_t member = 0; member < numbers_.size(); ++member)
        for (const std::uint32_t leaf : played.leaves_of(member))
          if ((leaf & graph_list::ending) == 0 && traps[leaf] != state_set::absent &&
              traps[numbers_[member]] == state_set::absent) {
            traps[numbers_[member]] = traps[leaf];
            has_spread = true;
          }
    }
  }

  value_tables& tables_;
  thread_pool& threads_;
  int worker_;
  graph_valuer& valuer_;
  std::vector<std::uint32_t> numbers_; // of each member, among the kept positions
  graph_list graphs_;                  // one for each member
  std::size_t current_ = 0;
  move_set allowed_;                // the moves that the earlier objectives leave tied
  std::vector<std::size_t> chosen_; // the policy: an edge for each node that is a choice
};

} // namespace

void solve_by_policy_iteration(std::span<const kept_graph> members, value_tables& tables,
                               thread_pool& threads, int worker) {
  policy_iteration{members, tables, threads, worker}.solve();
}

} // namespace dicegame::turns
