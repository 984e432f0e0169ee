#include "games/turns/exact/policy_iteration.hpp"

#include "base/limits.hpp"
#include "games/turns/exact/component.hpp"

#include <unordered_set>

namespace dicegame::turns {
namespace {

using place_set = std::unordered_set<std::uint32_t>;
using node = graph_shape::node;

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
  policy_iteration(const component_graphs& members, value_tables& tables)
      : graphs_(members), tables_(tables), valuer_(tables.valuers[members.runner().worker]) {
    for (std::size_t number = 0; number < members.size(); ++number) {
      const graph_view graph = members[number];
      members_.push_back({members.place_of(number), graph, move_set(graph.shape->targets.size(), true),
                          std::vector<std::uint32_t>(graph.shape->slots())});
    }
  }

  void solve() {
    for (rank_ = 0; rank_ < tables_.ranked_count; ++rank_) {
      const member& first = members_.front();
      if (graphs_.may_have_cycle())
        optimise();
      else
        values()[first.place] = follow(first, [&](const node& at) { return best_allowed(first, at); });
      allow_only_best_moves();
    }
    const place_set stuck = stuck_as_chosen();
    component_graphs played = graphs_as_chosen(stuck);
    note_traps(played, stuck);
    evaluate_policy(std::move(played), tables_.ranked_count, tables_.objectives.size(), tables_);
  }

private:
  struct member {
    std::uint32_t place;
    graph_view graph;
    move_set allowed;                  // the moves that the earlier objectives leave tied
    std::vector<std::uint32_t> chosen; // the policy: an edge for the slot of each choice
    // While its side tries to stall.
    move_set playable = {};
    std::vector<std::uint32_t> stalling = {};
  };

  using picker_for_members = std::function<std::size_t(member&, const node&)>;

  // `wanted` is the objective that is being optimised, and `values` are its values by place.
  const objective& wanted() const { return tables_.objectives[rank_]; }
  column<bounds>& values() { return tables_.values[rank_]; }

  place_set places_where(const auto& test) const {
    place_set found;
    for (const member& each : members_)
      if (test(each.place)) found.insert(each.place);
    return found;
  }
  place_set all_places() const {
    return places_where([](std::uint32_t /*place*/) { return true; });
  }

  bounds worth(std::size_t edge) const { return valuer_.worth_of_edge(edge); }
  static std::size_t as_chosen(const member& its, const node& at) { return its.chosen[at.slot]; }

  /// Values a member's graph for the wanted objective, and calls `pick` at each choice.
  bounds follow(const member& its, const move_picker& pick) {
    const auto value_of_leaf = [&](std::uint32_t leaf) { return tables_.at_leaf(rank_, leaf); };
    return valuer_.follow(its.graph, wanted(), value_of_leaf, pick);
  }

  std::size_t best_allowed(const member& its, const node& at) const {
    return valuer_.best_move(at, its.allowed, at.policy_for(wanted()));
  }

  void optimise() {
    const place_set without_exit = choose_moves_that_leave();
    for (std::size_t round = 0; round < limits::policy_rounds; ++round) {
      if (!wanted().depends_on_ending_alone()) require_no_loop_outside(without_exit);
      const place_set stuck = wanted().depends_on_ending_alone() ? stuck_as_chosen() : without_exit;
      evaluate_policy(graphs_as_chosen(stuck), rank_, rank_ + 1, tables_);
      if (!improve(policy::minimises) && !improve(policy::maximises)) return;
    }
    throw endless_play{members_.front().place};
  }

  /// Makes the first policy. Returns the members from which no allowed moves lead out of the component.
  place_set choose_moves_that_leave() {
    return never_leaving(all_places(), [&](member& its, const node& at) {
      its.chosen[at.slot] = valuer_.best_move(at, its.allowed, policy::maximises);
      return its.chosen[at.slot];
    });
  }

  /// Turns, steps and points are counted only until play comes to a member that has no way to an exit. A
  /// policy that stays in any other loop has found one that scores points for ever, so there is no best.
  void require_no_loop_outside(const place_set& without_exit) {
    const place_set looping = never_leaving(
        places_where([&](std::uint32_t place) { return !without_exit.contains(place); }), as_chosen);
    if (!looping.empty()) throw endless_play{std::ranges::max(looping)};
  }

  /// Changes each of that side's moves that can surely be bettered. Returns whether its policy has changed.
  bool improve(policy side) {
    bool has_changed = false;
    for (member& each : members_)
      follow(each, [&](const node& at) {
        std::uint32_t& chosen = each.chosen[at.slot];
        if (at.policy_for(wanted()) != side) return chosen;
        const std::size_t best = best_allowed(each, at);
        if (is_surely_better(worth(best), worth(chosen), side)) {
          chosen = best;
          has_changed = true;
        }
        return chosen;
      });
    const bool may_stall = wanted().is_contested() && rank_ == 0; // or else all agree that the game must end
    return has_changed || (may_stall && stall(side));
  }

  /// A side that is behind gains by a game that never ends, though no single move shows it. This makes it
  /// stay wherever it can among the positions in which it is behind. Returns false if it can stay nowhere.
  bool stall(policy side) {
    const bounds endless_game = exactly(wanted().at_ending({ending::never}));
    place_set behind = places_where(
        [&](std::uint32_t place) { return is_surely_better(endless_game, values()[place], side); });
    if (behind.empty()) return false;

    for (member& each : members_) {
      each.playable = moves_playable_in_stall(each, side);
      each.stalling = each.chosen;
    }
    // The other side leaves if it can, and this side stays if it can.
    const place_set stalled = never_leaving(std::move(behind), [&](member& its, const node& at) {
      if (at.picks != side) return valuer_.best_move(at, its.playable, policy::maximises);
      const std::size_t least_leaving = valuer_.best_move(at, its.playable, policy::minimises);
      const bool surely_stays = middle(worth(least_leaving)) == 0;
      its.stalling[at.slot] = surely_stays ? least_leaving : its.chosen[at.slot];
      return least_leaving;
    });
    for (member& each : members_)
      if (stalled.contains(each.place)) each.chosen = each.stalling;
    return !stalled.empty();
  }

  /// The moves that are not surely worse than the chosen ones. But the minimiser answers the maximiser's
  /// policy as it stands, so when the minimiser stalls, the maximiser has only its chosen moves.
  move_set moves_playable_in_stall(const member& its, policy side) {
    move_set playable(its.allowed.size());
    follow(its, [&](const node& at) {
      const std::size_t chosen = its.chosen[at.slot];
      playable[chosen] = true;
      if (at.picks == side || side == policy::maximises)
        for (std::size_t edge = at.first_edge; edge < at.end_edge(); ++edge)
          playable[edge] = !is_surely_better(worth(chosen), worth(edge), at.picks);
      return chosen;
    });
    return playable;
  }

  /// The largest part of `inside` that play never leaves. Members that may leave are dropped until none is
  /// found. While `pick` is called, the `worth` of an edge is its chance of leaving what is still inside.
  place_set never_leaving(place_set inside, const picker_for_members& pick) {
    const auto has_left = [&](std::uint32_t leaf) { return exactly(inside.contains(leaf) ? 0 : 1); };
    static constexpr objective any_chance{objective::kind::wins};
    std::size_t size_before = 0;
    while (inside.size() != size_before) {
      size_before = inside.size();
      for (member& each : members_) {
        const auto pick_here = [&](const node& at) { return pick(each, at); };
        if (inside.contains(each.place) &&
            middle(valuer_.follow(each.graph, any_chance, has_left, pick_here)) > 0)
          inside.erase(each.place);
      }
    }
    return inside;
  }

  /// The members from which the chosen moves never lead out of the component.
  place_set stuck_as_chosen() { return never_leaving(all_places(), as_chosen); }

  /// Each member's graph with only the chosen moves. One that is `stuck` is made to end at once, as a game
  /// that never ends, so that the bounds can meet.
  component_graphs graphs_as_chosen(const place_set& stuck) {
    component_graphs played{graphs_.place_of(0), graphs_.runner()};
    played.replace_graphs([&](std::size_t number, int worker, graph_list& out) {
      const member& each = members_[number];
      const auto pick = [&](const node& at) { return as_chosen(each, at); };
      if (stuck.contains(each.place))
        out.append_ending({ending::never}, !each.graph.shape->rewards.empty(), tables_.shapes);
      else
        tables_.pruners[worker].append_pruned(each.graph, pick, tables_.shapes, out);
    });
    return played;
  }

  /// Allows only the moves that are as good as the best for the wanted objective, and chooses the first of
  /// them. It goes by the middle of the bounds, as the advisor does.
  void allow_only_best_moves() {
    const auto value_of_leaf = [&](std::uint32_t leaf) {
      return exactly(middle(tables_.at_leaf(rank_, leaf)));
    };
    for (member& each : members_)
      valuer_.follow(each.graph, wanted(), value_of_leaf, [&](const node& at) {
        const std::size_t best = valuer_.keep_good_moves(at, each.allowed);
        each.chosen[at.slot] = first_move(at, each.allowed);
        return best;
      });
  }

  /// Each stuck member is its own trap. A trap then spreads backwards to every member that can reach it.
  void note_traps(const component_graphs& played, const place_set& stuck) {
    for (const std::uint32_t place : stuck) tables_.traps[place] = place;
    bool has_spread = true;
    while (has_spread) has_spread = spread_traps(played);
  }

  /// Gives each member that has no trap that of its first leaf that has one. Returns whether any got one.
  bool spread_traps(const component_graphs& played) {
    std::vector<std::uint32_t>& traps = tables_.traps;
    bool has_spread = false;
    for (std::size_t number = 0; number < played.size(); ++number) {
      std::uint32_t& own = traps[played.place_of(number)];
      for (const std::uint32_t leaf : played[number].leaves)
        if (own == state_set::absent && !is_ending(leaf) && traps[leaf] != state_set::absent) {
          own = traps[leaf];
          has_spread = true;
        }
    }
    return has_spread;
  }

  const component_graphs& graphs_;
  value_tables& tables_;
  graph_valuer& valuer_;
  std::vector<member> members_;
  std::size_t rank_ = 0; // the index of the wanted objective
};

} // namespace

void solve_by_policy_iteration(const component_graphs& members, value_tables& tables) {
  policy_iteration{members, tables}.solve();
}

} // namespace dicegame::turns
