#include "games/turns/exact/component.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

/// Infinite if a step of Newton's method has overflowed, since a NaN would be lost in the next comparison.
double largest_of(bounds both) {
  if (std::isnan(both[0] + both[1])) return std::numeric_limits<double>::infinity();
  return std::max(std::abs(both[0]), std::abs(both[1]));
}

class component {
  struct block;

public:
  component(std::vector<kept_graph> members, value_tables& tables, thread_pool& threads, int worker)
      : members_(std::move(members)), tables_(tables), threads_(threads), worker_(worker),
        blocks_((members_.size() + members_in_block - 1) / members_in_block) {}

  void solve() {
    if (members_.size() > members_in_block) // so that a sweep reads its graphs in order
      replace_graphs([&](std::size_t member, graph_valuer& /*valuer*/, graph_list& out) {
        out.append(*members_[member].graphs, members_[member].graph);
      });
    if (tables_.ranked == 0) return evaluate_objectives(0, tables_.objectives.size());

    find_sources();
    leave_best_moves(solve(0, task::optimise));
    find_sources();
    solve(1, task::confirm);
    for (std::size_t number = 2; number < tables_.objectives.size(); ++number) solve(number, task::evaluate);
  }

  void evaluate_objectives(std::size_t first, std::size_t end) {
    find_sources();
    for (std::size_t number = first; number < end; ++number) solve(number, task::evaluate);
  }

private:
  /// A move within the tolerance of the best gives a little away, which adds up if it is made often. So the
  /// task `confirm` works the objective out again for the moves that are made, starting from its best values.
  enum class task { optimise, confirm, evaluate };

  // The advisor knows only the middle of each position's bounds, so the moves are picked by those here too.
  // A lone graph that has just been evaluated is ready as it is, if its bounds are as good as one number.
  void leave_best_moves(bool was_evaluated) {
    const double negligible = limits::move_tolerance / 100 * std::max(1.0, largest_of(values_[0]));
    const bool is_ready = was_evaluated && !has_cycle() && values_[0][1] - values_[0][0] < negligible;
    replace_graphs([&](std::size_t member, graph_valuer& valuer, graph_list& out) {
      const kept_graph& each = members_[member];
      const std::uint32_t* source = sources_of(member);
      if (!is_ready)
        valuer.evaluate(*each.graphs, each.graph, what_,
                        [&](std::uint32_t /*leaf*/) { return bounds{} + middle(values_[*source++]); });
      valuer.add_best_play(*each.graphs, each.graph, out);
    });
  }

  bool has_cycle() const {
    return blocks_[0].sources.size() > blocks_[0].ways_out.size() || members_.size() > 1;
  }

  /// Calls `work(block, first member, end, valuer)` for each block.
  void in_blocks(const auto& work) {
    const auto one = [&](std::size_t number, int worker) {
      const std::size_t first = number * members_in_block;
      work(blocks_[number], first, std::min(first + members_in_block, members_.size()),
           tables_.valuers[worker]);
    };
    if (members_.size() >= large_component) return threads_.run(blocks_.size(), one);
    for (std::size_t number = 0; number < blocks_.size(); ++number) one(number, worker_);
  }

  void replace_graphs(const auto& add) {
    in_blocks([&](block& own, std::size_t first, std::size_t end, graph_valuer& valuer) {
      graph_list out;
      for (std::size_t member = first; member < end; ++member) add(member, valuer, out);
      own.graphs = std::move(out);
      for (std::size_t member = first; member < end; ++member)
        members_[member] = {members_[member].number, static_cast<std::uint32_t>(member - first), &own.graphs};
    });
  }

  void find_sources() {
    for (std::uint32_t place = 0; const kept_graph& each : members_) tables_.places[each.number] = place++;
    first_sources_.resize(members_.size());
    in_blocks([&](block& own, std::size_t first, std::size_t end, graph_valuer& /*valuer*/) {
      own.sources.clear();
      own.ways_out.clear();
      for (std::size_t member = first; member < end; ++member) {
        first_sources_[member] = own.sources.size();
        for (const std::uint32_t leaf : members_[member].leaves()) {
          own.sources.push_back((leaf & graph_list::ending) != 0 ? state_set::absent : tables_.places[leaf]);
          if (own.sources.back() == state_set::absent) own.ways_out.push_back(leaf);
        }
      }
    });
    for (const kept_graph& each : members_) tables_.places[each.number] = state_set::absent;

    std::uint32_t place = members_.size();
    for (block& each : blocks_) each.first_way_out = std::exchange(place, place + each.ways_out.size());
    if (place == members_.size()) throw endless{members_.front().number};
    values_.resize(place);
    in_blocks([](block& own, auto&&... /*members*/) {
      for (std::uint32_t way_out = own.first_way_out; std::uint32_t & source : own.sources)
        if (source == state_set::absent) source = way_out++;
    });
  }

  const std::uint32_t* sources_of(std::size_t member) const {
    return &blocks_[member / members_in_block].sources[first_sources_[member]];
  }

  bounds evaluate(std::size_t member, graph_valuer& valuer) const {
    const std::uint32_t* source = sources_of(member);
    return valuer.evaluate(
        *members_[member].graphs, members_[member].graph, what_,
        [&, values = values_.data()](std::uint32_t /*leaf*/) { return values[*source++]; });
  }

  /// False if it needed no graph to be evaluated.
  bool solve(std::size_t number, task asked) {
    const objective& wanted = tables_.objectives[number];
    std::vector<bounds>& kept = tables_.of_objective[number];
    what_ = wanted.what;
    in_blocks([&](const block& own, auto&&... /*members*/) {
      for (std::size_t place = own.first_way_out; const std::uint32_t leaf : own.ways_out)
        values_[place++] = (leaf & graph_list::ending) != 0 ? bounds{} + wanted.at_ending(leaf) : kept[leaf];
    });

    // Where all ways out are worth the same, so is every member. Whether one is surely taken is left to the
    // objective of the turns, but a seat that would lose by it may do better to stay.
    const bounds way_out = values_[members_.size()];
    const bool may_stall = asked == task::optimise && wanted.worth_of_no_winner > 0 && has_cycle();
    const bool is_plain = wanted.is_chance() && !may_stall &&
                          std::ranges::all_of(std::span{values_}.subspan(members_.size()), [&](bounds each) {
                            return each[0] == way_out[0] && each[1] == way_out[1];
                          });
    if (is_plain || asked != task::confirm) {
      std::fill_n(values_.begin(), members_.size(), way_out);
      size_ = 1;
    }
    if (!is_plain && has_cycle()) iterate(wanted, asked == task::optimise);
    if (!is_plain && !has_cycle()) values_[0] = evaluate(0, tables_.valuers[worker_]);
    for (std::size_t member = 0; member < members_.size(); ++member)
      kept[members_[member].number] = values_[member];
    return !is_plain;
  }

  // Each sweep pushes the bounds apart by a toll. Once none would move by as much as that, the true equations
  // would raise every lower bound and lower every upper one, which proves that all their solutions lie in
  // between. The proof does not ask how the values got there, so they go by Newton's method: to where the
  // sweeps would lead if the best moves stayed the same. Each step that does harm makes the next ones
  // shorter.
  void iterate(const objective& wanted, bool has_choices) {
    linear_system steps{members_.size(), threads_};
    std::size_t most_sweeps = 256;
    bool are_slopes_stale = true;
    double last_change = 0;
    double least_change = std::numeric_limits<double>::infinity();
    for (std::size_t fruitless = 0;; ++fruitless) {
      const double toll = (wanted.is_chance() ? 0x1p-42 : 0x1p-45) * size_;
      const sweep_totals swept = sweep(bounds{-toll, toll}, steps, are_slopes_stale);
      if (swept.change < toll * 0.75) return;
      if (swept.change < 0.99 * least_change) std::tie(least_change, fruitless) = std::pair{swept.change, 0};
      if (fruitless > limits::fruitless_sweeps || !std::isfinite(swept.change))
        throw endless{swept.most_changed};
      if (has_choices && last_change > 0 && swept.change > last_change) most_sweeps /= 2;
      are_slopes_stale = has_choices && 30 * swept.change > last_change;
      last_change = swept.change;
      size_ = swept.size > size_ || 2 * swept.size < size_ ? std::max(1.0, 1.25 * swept.size) : size_;

      const double close_enough = std::max(swept.change * (are_slopes_stale ? 1e-2 : 1e-6), toll / 8);
      fruitless += steps.solve(close_enough, most_sweeps);
      for (std::size_t member = 0; member < members_.size(); ++member) values_[member] += steps[member];
    }
  }

  struct sweep_totals {
    double change = 0;
    std::uint32_t most_changed = 0;
    double size = 0;

    void add(const sweep_totals& more) {
      if (more.change > change) std::tie(change, most_changed) = std::pair{more.change, more.most_changed};
      size = std::max(size, more.size);
    }
  };

  /// Notes how far each value would move, and if asked, how that depends on the others.
  sweep_totals sweep(bounds toll, linear_system& steps, bool finds_slopes) {
    in_blocks([&](block& own, std::size_t first, std::size_t end, graph_valuer& valuer) {
      sweep_totals totals;
      for (std::size_t member = first; member < end; ++member) {
        const kept_graph& each = members_[member];
        const bounds value = evaluate(member, valuer) + toll;
        steps.set_constant(member, value - values_[member]);
        totals.add({largest_of(value - values_[member]), each.number, largest_of(value)});
        if (finds_slopes)
          steps.set_slopes(member, sources_of(member),
                           valuer.chances_of_slots(*each.graphs, each.graph).first(each.leaves().size()));
      }
      own.totals = totals;
    });
    sweep_totals all;
    for (const block& each : blocks_) all.add(each.totals);
    return all;
  }

  struct block {
    graph_list graphs;                   // once they have been replaced
    std::vector<std::uint32_t> sources;  // of each leaf, in `values_`
    std::vector<std::uint32_t> ways_out; // the leaves that are no members
    std::uint32_t first_way_out = 0;
    sweep_totals totals;
  };

  std::vector<kept_graph> members_;
  value_tables& tables_;
  thread_pool& threads_;
  int worker_;
  std::vector<block> blocks_;
  std::vector<std::uint32_t> first_sources_; // of each member, in its block
  objective::kind what_ = objective::kind::wins;
  std::vector<bounds> values_; // of the members, and then of the ways out
  double size_ = 1;            // of those values, roughly, which the toll is in proportion to
};

} // namespace

void solve_component(std::vector<kept_graph> members, value_tables& tables, thread_pool& threads,
                     int worker) {
  component{std::move(members), tables, threads, worker}.solve();
}

void evaluate_component(std::vector<kept_graph> members, std::size_t first, std::size_t end,
                        value_tables& tables, thread_pool& threads, int worker) {
  component{std::move(members), tables, threads, worker}.evaluate_objectives(first, end);
}

} // namespace dicegame::turns
