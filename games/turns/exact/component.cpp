#include "games/turns/exact/component.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace dicegame::turns {
namespace {

constexpr std::size_t members_in_block = 512;
constexpr std::size_t stages_in_sweep = 64; // of a large component

// It marks the members, and stands for no value that could be right.
constexpr bounds unsolved{1, -1};

bool is_unsolved(bounds both) {
  return both[0] > both[1];
}

double largest_of(bounds both) {
  return std::max(std::abs(both[0]), std::abs(both[1]));
}

class component {
public:
  component(std::vector<kept_graph> members, value_tables& values, crew& whole, int worker)
      : members_(std::move(members)), values_(values), crew_(whole), worker_(worker) {}

  void solve() {
    const problem& given = values_.given;
    if (is_large()) // so that a sweep reads its graphs in order
      replace_graphs([](const kept_graph& each, graph_valuer& /*valuer*/, graph_list& out) {
        out.append(*each.graphs, each.graph);
      });
    const bool was_evaluated = solve(0) && members_.size() == 1;
    if (given.figures.size() == 1) return;
    const auto chooses = [](conduct seat) {
      return seat == conduct::maximises || seat == conduct::minimises;
    };
    if (std::ranges::any_of(given.seats, chooses))
      replace_graphs([&](const kept_graph& each, graph_valuer& valuer, graph_list& out) {
        if (!was_evaluated) evaluate(each, 0, valuer);
        valuer.add_best_play(*each.graphs, each.graph, out);
      });
    for (std::size_t figure = 1; figure < given.figures.size(); ++figure) solve(figure);
  }

private:
  bool is_large() const { return members_.size() >= large_component; }

  bounds evaluate(const kept_graph& each, std::size_t figure, graph_valuer& valuer) const {
    return valuer.evaluate(
        *each.graphs, each.graph, values_.given.figures[figure],
        [kept = values_.of_figure[figure].data()](std::uint32_t number) { return kept[number]; });
  }

  /// Calls `work(first, end, valuer)` for each block of those members.
  void in_blocks(std::size_t first, std::size_t end, const auto& work) {
    if (!is_large()) return work(first, end, values_.valuers[worker_]);
    crew_.run((end - first + members_in_block - 1) / members_in_block, [&](std::size_t block, int worker) {
      const std::size_t start = first + block * members_in_block;
      work(start, std::min(start + members_in_block, end), values_.valuers[worker]);
    });
  }

  void replace_graphs(const auto& add) {
    std::vector<graph_list> lists(is_large() ? members_.size() / members_in_block + 1 : 1);
    in_blocks(0, members_.size(), [&](std::size_t first, std::size_t end, graph_valuer& valuer) {
      graph_list& out = lists[first / members_in_block];
      for (kept_graph& each : std::span{members_}.subspan(first, end - first)) {
        add(each, valuer, out);
        each = {each.number, static_cast<std::uint32_t>(out.size() - 1), &out};
      }
    });
    own_graphs_ = std::move(lists);
  }

  /// False if it needed no graph to be evaluated.
  bool solve(std::size_t number) {
    const figure& wanted = values_.given.figures[number];
    std::vector<bounds>& values = values_.of_figure[number];
    const auto fill = [&](bounds all) {
      for (const kept_graph& each : members_) values[each.number] = all;
    };
    fill(unsolved);
    std::optional<bounds> way_out;
    bool has_cycle = false;
    bool is_all_alike = wanted.what == figure::kind::wins || wanted.what == figure::kind::no_winner;
    for (const kept_graph& each : members_)
      for (const std::uint32_t leaf : each.graphs->leaves_of(each.graph)) {
        const bounds value =
            (leaf & graph_list::ending) != 0 ? bounds{} + wanted.at_ending(leaf) : values[leaf];
        has_cycle |= is_unsolved(value);
        if (is_unsolved(value)) continue;
        if (!way_out) way_out = value;
        is_all_alike &= value[0] == (*way_out)[0] && value[1] == (*way_out)[1];
      }
    if (!way_out) throw endless{members_.front().number};

    // Whether a way out is surely taken is left to the figure of the turns.
    fill(*way_out);
    if (is_all_alike) return false;
    if (has_cycle)
      iterate(number);
    else
      for (const kept_graph& each : members_)
        values[each.number] = evaluate(each, number, values_.valuers[worker_]);
    return true;
  }

  // Each sweep pushes the bounds apart by a toll. Once none moves by as much as that, the true equations
  // would raise every lower bound and lower every upper one, which proves that all their solutions lie in
  // between. The proof does not ask how the values got there, so any guess may speed them on their way.
  void iterate(std::size_t number) {
    const figure::kind what = values_.given.figures[number].what;
    const double relative_toll =
        what == figure::kind::points || what == figure::kind::turns ? 0x1p-45 : 0x1p-42;
    history_.assign(members_.size(), last_sweep{});
    double size = 1;
    double last_change = 0;
    double least_change = std::numeric_limits<double>::infinity();
    for (std::size_t fruitless = 0;; ++fruitless) {
      const double toll = relative_toll * size;
      const sweep_totals swept = sweep(number, bounds{-toll, toll});
      if (swept.change < toll * 0.75) return;
      if (swept.change < 0.99 * least_change) std::tie(least_change, fruitless) = std::pair{swept.change, 0};
      if (fruitless > limits::fruitless_sweeps || !std::isfinite(swept.change))
        throw endless{swept.most_changed};
      size = swept.size > size || 2 * swept.size < size ? std::max(1.0, 1.25 * swept.size) : size;
      extrapolate(number, swept.change < last_change ? swept.weight() : bounds{});
      last_change = swept.change;
    }
  }

  struct sweep_totals {
    double change = 0;
    std::uint32_t most_changed = 0;
    double size = 0;
    bounds along{};  // the products of this sweep's changes with how they differ from the last one's
    bounds square{}; // and of those differences with themselves

    void add(const sweep_totals& more) {
      if (!(more.change <= change))
        std::tie(change, most_changed) = std::pair{more.change, more.most_changed};
      size = std::max(size, more.size);
      along += more.along;
      square += more.square;
    }

    /// Anderson's: of the mix of the last two sweeps whose changes cancel best.
    bounds weight() const { return square > 0 ? along / square : bounds{}; }
  };

  // A stage's members are all worked out from the values before it, so the threads cannot change the result.
  sweep_totals sweep(std::size_t number, bounds toll) {
    std::vector<bounds>& values = values_.of_figure[number];
    const std::size_t stage =
        is_large() ? (members_.size() / stages_in_sweep / members_in_block + 1) * members_in_block : 1;
    std::vector<sweep_totals> of_block(stage / members_in_block + 1);
    for (std::size_t start = 0; start < members_.size(); start += stage) {
      const std::size_t end = std::min(start + stage, members_.size());
      in_blocks(start, end, [&](std::size_t first, std::size_t last, graph_valuer& valuer) {
        sweep_totals totals;
        for (std::size_t i = first; i < last; ++i) {
          const bounds value = evaluate(members_[i], number, valuer) + toll;
          const bounds change = value - values[members_[i].number];
          const bounds difference = change - history_[i].change;
          history_[i] = {value, change, value - history_[i].value};
          totals.add({largest_of(change), members_[i].number, largest_of(value), change * difference,
                      difference * difference});
        }
        of_block[(first - start) / members_in_block].add(totals);
      });
      for (std::size_t i = start; i < end; ++i) values[members_[i].number] = history_[i].value;
    }
    sweep_totals all;
    for (const sweep_totals& each : of_block) all.add(each);
    return all;
  }

  void extrapolate(std::size_t number, bounds weight) {
    in_blocks(0, members_.size(), [&](std::size_t first, std::size_t end, graph_valuer& /*valuer*/) {
      for (std::size_t i = first; i < end; ++i)
        values_.of_figure[number][members_[i].number] = history_[i].value - weight * history_[i].stride;
    });
  }

  struct last_sweep {
    bounds value;
    bounds change; // from what that sweep started with
    bounds stride; // from the value of the sweep before
  };

  std::vector<kept_graph> members_;
  value_tables& values_;
  crew& crew_;
  int worker_;
  std::vector<graph_list> own_graphs_;
  std::vector<last_sweep> history_;
};

} // namespace

void solve_component(std::vector<kept_graph> members, value_tables& values, crew& whole, int worker) {
  component{std::move(members), values, whole, worker}.solve();
}

} // namespace dicegame::turns
