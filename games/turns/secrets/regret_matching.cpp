// Counterfactual regret minimisation, by two rules side by side, since each is far the faster in some games:
//
// - predictive CFR+ (Farina, Kroer and Sandholm, 2021), which closes small rounds to the last digits;
// - discounted CFR (Brown and Sandholm, 2019), which goes on closing large ones where the first stalls.
//
// Any strategy gives a bound, so each side takes the best that either rule has come to. Nothing is proven
// here: equilibrium.cpp finds its own bounds for the moves that result.
#include "games/turns/secrets/regret_matching.hpp"

#include "base/long_task.hpp"

#include <cmath>
#include <numeric>

namespace dicegame::turns {
namespace {

using numbers = std::vector<double>;

/// Scales the positive part of `weights` to a sum of 1. Returns false, and changes nothing, if there is none.
bool normalise(std::span<double> weights) {
  double total = 0;
  for (const double each : weights) total += std::max(each, 0.0);
  if (total <= 0) return false;
  for (double& each : weights) each = std::max(each, 0.0) / total;
  return true;
}

/// One side of a round, with its payoffs as a sparse matrix.
class side_of_round {
public:
  side_of_round(const sequence_form& round, int own, const auto& value_of_leaf)
      : form(round.sides[own]), row_ends_(round.sides[1 - own].sequences), entries_(round.ways_out.size()),
        decision_of_(form.sequences, form.decisions.size()) {
    // A counting sort by the other side's sequence, which takes each row from its start to its end.
    for (const sequence_form::way_out& each : round.ways_out) ++row_ends_[each.sequences[1 - own]];
    std::exclusive_scan(row_ends_.begin(), row_ends_.end(), row_ends_.begin(), 0U);
    for (std::uint32_t decision = 0; decision < form.decisions.size(); ++decision)
      std::fill_n(&decision_of_[form.decisions[decision].first], choice_at(decision).moves, decision);
    const double sign = own == 0 ? 1 : -1;
    for (const sequence_form::way_out& each : round.ways_out)
      entries_[row_ends_[each.sequences[1 - own]]++] = {each.sequences[own],
                                                        decision_of_[each.sequences[own]],
                                                        sign * each.chance * value_of_leaf(each.leaf)};
  }

  /// What the side gets at each of its sequences, and which decisions the other side lets play come to.
  struct prospects {
    numbers worth;
    std::vector<std::uint8_t> is_live; // with a spare one for the empty sequence
  };

  /// Fills in what the ways out bring against that plan.
  void weigh(const numbers& others_plan, prospects& out) const {
    out.worth.assign(form.sequences, 0);
    out.is_live.assign(form.decisions.size() + 1, 0);
    double* const worth = out.worth.data();
    std::uint8_t* const is_live = out.is_live.data();
    for (std::size_t row = 0; row < row_ends_.size(); ++row) {
      const double played = others_plan[row];
      if (played == 0) continue; // as most are, once the moves are good
      for (const entry& each : entries_in(row)) {
        worth[each.sequence] += played * each.amount;
        is_live[each.decision] = 1;
      }
    }
  }

  /// Works from the last live decision to the first. `value_of(choice, worth of its moves)` values each.
  /// Returns the worth of the round.
  double back_up(prospects& known, auto value_of) const {
    for (std::size_t decision = form.decisions.size(); decision-- > 0;) {
      if (known.is_live[decision] == 0) continue;
      const sequence_form::decision& at = form.decisions[decision];
      known.worth[at.after] +=
          value_of(at.choice, std::span{&known.worth[at.first], choice_at(decision).moves});
      known.is_live[decision_of_[at.after]] = 1;
    }
    return known.worth[0];
  }

  /// A *plan* has the chance that the side plays each sequence, if the others let it.
  void make_plan(const numbers& chances, numbers& plan) const {
    plan.assign(form.sequences, 0);
    plan[0] = 1;
    for (const sequence_form::decision& at : form.decisions) {
      const double before = plan[at.after];
      if (before == 0) continue;
      const sequence_form::choice own = form.choices[at.choice];
      for (std::uint32_t move = 0; move < own.moves; ++move)
        plan[at.first + move] = before * chances[own.first_move + move];
    }
  }

  /// The chances of the moves that make that plan, or a multiple of it. Where it never goes, it takes
  /// `otherwise`. The rarest moves are dropped: a patient opponent could wait for one.
  numbers chances_in(const numbers& plan, const numbers& otherwise) const {
    numbers chances(form.moves);
    for (const sequence_form::decision& at : form.decisions)
      for (std::uint32_t move = 0; move < form.choices[at.choice].moves; ++move)
        chances[form.choices[at.choice].first_move + move] += plan[at.first + move];
    for (const sequence_form::choice& each : form.choices) {
      const std::span own{&chances[each.first_move], each.moves};
      if (!normalise(own)) std::copy_n(&otherwise[each.first_move], each.moves, own.begin());
      std::ranges::replace_if(
          own, [](double chance) { return chance < limits::least_move_chance; }, 0);
      normalise(own);
    }
    return chances;
  }

  const sequence_form::side& form;

private:
  struct entry {
    std::uint32_t sequence;
    std::uint32_t decision; // of that sequence
    double amount;
  };

  const sequence_form::choice& choice_at(std::size_t decision) const {
    return form.choices[form.decisions[decision].choice];
  }
  std::span<const entry> entries_in(std::size_t row) const {
    return {entries_.data() + (row == 0 ? 0 : row_ends_[row - 1]), entries_.data() + row_ends_[row]};
  }

  std::vector<std::uint32_t> row_ends_; // by the other side's sequence
  std::vector<entry> entries_;
  std::vector<std::uint32_t> decision_of_; // by sequence
};

using both_sides = std::array<side_of_round, 2>;

/// A side's moves, and the least that they get against any answer.
struct guarantee {
  double worth = -std::numeric_limits<double>::infinity();
  numbers chances = {};
};

class regret_minimiser {
public:
  enum class rule { predictive, discounted };

  regret_minimiser(const both_sides& sides, rule used) : sides_(sides), rule_(used) {
    for (const int side : {0, 1}) {
      const sequence_form::side& form = sides[side].form;
      learner& own = learners_[side];
      own = {numbers(form.moves), numbers(form.moves), numbers(form.moves), {}, numbers(form.sequences)};
      for (const sequence_form::choice& each : form.choices)
        std::fill_n(&own.chances[each.first_move], each.moves, 1.0 / each.moves);
      sides[side].make_plan(own.chances, own.plan);
    }
  }

  /// The sides take turns to learn. Then it tries each side's latest moves, and its mean ones.
  void run_until(std::uint64_t iterations) {
    while (iteration_ < iterations) {
      ++iteration_;
      for (const int side : {0, 1}) learn(side);
    }
    for (const int side : {0, 1})
      for (const numbers* plan : {&learners_[side].plan, &learners_[side].sum_of_plans})
        keep_if_best(side, sides_[side].chances_in(*plan, learners_[side].chances));
  }

  std::array<guarantee, 2> best;

private:
  struct learner {
    numbers regrets; // these three are by move
    numbers new_regrets;
    numbers chances;
    numbers plan; // these two are by sequence
    numbers sum_of_plans;
  };

  void learn(int side) {
    const side_of_round& rules = sides_[side];
    learner& own = learners_[side];
    rules.weigh(learners_[1 - side].plan, prospects_);
    is_regretted_.assign(rules.form.choices.size(), 0);
    rules.back_up(prospects_, [&](std::uint32_t choice, std::span<const double> worth) {
      const std::uint32_t first = rules.form.choices[choice].first_move;
      const double value = std::inner_product(worth.begin(), worth.end(), &own.chances[first], 0.0);
      for (std::size_t move = 0; move < worth.size(); ++move)
        own.new_regrets[first + move] += worth[move] - value;
      is_regretted_[choice] = 1;
      return value;
    });

    const auto count = static_cast<double>(iteration_);
    const double kept_of_positive = 1 - 1 / (count * std::sqrt(count) + 1);
    for (std::size_t choice = 0; choice < is_regretted_.size(); ++choice)
      if (is_regretted_[choice] != 0) update(own, rules.form.choices[choice], kept_of_positive);
    rules.make_plan(own.chances, own.plan);
    const double weight = count * count * count * count; // so that the early plans soon count for nothing
    for (std::size_t sequence = 0; sequence < own.plan.size(); ++sequence)
      own.sum_of_plans[sequence] += weight * own.plan[sequence];
  }

  /// Regret matching: each move gets a chance in proportion to its positive regret.
  void update(learner& own, sequence_form::choice at, double kept_of_positive) const {
    constexpr double kept_of_negative = 0.5;
    for (std::uint32_t move = at.first_move; move < at.first_move + at.moves; ++move) {
      const double latest = std::exchange(own.new_regrets[move], 0);
      const double sum = own.regrets[move] + latest;
      if (rule_ == rule::predictive) {
        own.regrets[move] = std::max(sum, 0.0);
        own.chances[move] = own.regrets[move] + latest; // it expects the same again
      } else {
        own.chances[move] = own.regrets[move] = sum * (sum > 0 ? kept_of_positive : kept_of_negative);
      }
    }
    const std::span chances{&own.chances[at.first_move], at.moves};
    if (!normalise(chances)) std::ranges::fill(chances, 1.0 / at.moves);
  }

  void keep_if_best(int side, numbers chances) {
    numbers plan;
    sides_[side].make_plan(chances, plan);
    sides_[1 - side].weigh(plan, prospects_);
    const double worth =
        -sides_[1 - side].back_up(prospects_, [](std::uint32_t /*choice*/, std::span<const double> moves) {
          return std::ranges::max(moves);
        });
    if (worth > best[side].worth) best[side] = {worth, std::move(chances)};
  }

  const both_sides& sides_;
  rule rule_;
  std::uint64_t iteration_ = 0;
  std::array<learner, 2> learners_;
  side_of_round::prospects prospects_;
  std::vector<std::uint8_t> is_regretted_; // by choice
};

/// The bounds have stopped closing if twice the iterations do not narrow them this many times.
class stall_watch {
public:
  bool has_stalled(std::uint64_t iterations, double gap) {
    constexpr double narrowing = 4;
    if (iterations < next_look_) return false;
    next_look_ = 2 * iterations;
    return gap * narrowing > std::exchange(gap_before_, gap);
  }

private:
  std::uint64_t next_look_ = limits::regret_iterations / 2;
  double gap_before_ = std::numeric_limits<double>::infinity();
};

} // namespace

bounds match_regrets(const sequence_form& round,
                     const std::function<double(std::uint32_t leaf)>& value_of_leaf, double close_enough,
                     thread_pool& threads, mixed_policy& policy) {
  const both_sides sides{side_of_round{round, 0, value_of_leaf}, side_of_round{round, 1, value_of_leaf}};
  std::array minimisers{regret_minimiser{sides, regret_minimiser::rule::predictive},
                        regret_minimiser{sides, regret_minimiser::rule::discounted}};
  const auto best_of = [&](int side) -> const guarantee& {
    return std::ranges::max(minimisers[0].best[side], minimisers[1].best[side], {}, &guarantee::worth);
  };

  constexpr std::size_t worth_two_threads = 1'000; // ways out
  thread_pool this_thread{1};
  thread_pool& workers = round.ways_out.size() < worth_two_threads ? this_thread : threads;
  long_task progress{"iterations on a round", 0};
  stall_watch watch;
  for (std::uint64_t iterations = 0;;) {
    const std::uint64_t more = 1 + iterations / 4; // trying the moves costs several iterations
    iterations += more;
    workers.run(minimisers.size(),
                [&](std::size_t task, int /*worker*/) { minimisers[task].run_until(iterations); });
    progress.advance(more);
    const double gap = -best_of(1).worth - best_of(0).worth;
    if (gap <= close_enough || watch.has_stalled(iterations, gap)) break;
  }

  for (const int side : {0, 1})
    for (const sequence_form::choice& each : round.sides[side].choices)
      std::copy_n(&best_of(side).chances[each.first_move], each.moves,
                  policy.chances_at(each.number).begin());
  return bounds{best_of(0).worth, -best_of(1).worth};
}

} // namespace dicegame::turns
