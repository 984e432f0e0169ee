#include "games/turns/secrets/regret_matching.hpp"

#include "base/long_task.hpp"

#include <cmath>
#include <numeric>

namespace dicegame::turns {
namespace {

class regret_minimiser {
public:
  enum class rule { predictive, discounted };

  regret_minimiser(const round_sides& sides, rule used) : sides_(sides), rule_(used) {
    for (const int side : {0, 1}) {
      const sequence_form::side& form = sides[side].form;
      learner& own = learners_[side];
      own = {
          numbers(form.moves), numbers(form.moves), sides[side].even_chances(), {}, numbers(form.sequences)};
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
        best.try_out(sides_, side, sides_[side].chances_in(*plan, learners_[side].chances));
  }

  best_so_far best;

private:
  struct learner {
    numbers regrets; // these three are by move
    numbers new_regrets;
    numbers chances;
    numbers plan; // these two are by sequence
    numbers sum_of_plans;
  };

  void learn(int side) {
    const round_side& own_side = sides_[side];
    learner& own = learners_[side];
    own_side.weigh(learners_[1 - side].plan, prospects_);
    is_regretted_.assign(own_side.form.choices.size(), 0);
    own_side.back_up(prospects_, [&](std::uint32_t choice, std::span<const double> worth) {
      const std::uint32_t first = own_side.form.choices[choice].first_move;
      const double value = std::inner_product(worth.begin(), worth.end(), &own.chances[first], 0.0);
      for (std::size_t move = 0; move < worth.size(); ++move)
        own.new_regrets[first + move] += worth[move] - value;
      is_regretted_[choice] = 1;
      return value;
    });

    const auto count = static_cast<double>(iteration_);
    const double kept_of_positive = 1 - 1 / (count * std::sqrt(count) + 1);
    for (std::size_t choice = 0; choice < is_regretted_.size(); ++choice)
      if (is_regretted_[choice] != 0) update(own, own_side.form.choices[choice], kept_of_positive);
    own_side.make_plan(own.chances, own.plan);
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

  const round_sides& sides_;
  rule rule_;
  std::uint64_t iteration_ = 0;
  std::array<learner, 2> learners_;
  round_side::prospects prospects_;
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

void match_regrets(const round_sides& sides, double close_enough, thread_pool& threads, best_so_far& best) {
  std::array minimisers{regret_minimiser{sides, regret_minimiser::rule::predictive},
                        regret_minimiser{sides, regret_minimiser::rule::discounted}};
  constexpr std::size_t sequences_worth_two_threads = 500;
  thread_pool this_thread{1};
  thread_pool& workers = sides[0].form.sequences < sequences_worth_two_threads ? this_thread : threads;
  long_task progress{"iterations on a round", 0};
  stall_watch watch;
  std::uint64_t iterations = 0;
  while (best.gap() > close_enough && !watch.has_stalled(iterations, best.gap())) {
    const std::uint64_t more = 1 + iterations / 4; // trying the moves out costs several iterations
    iterations += more;
    workers.run(minimisers.size(),
                [&](std::size_t task, int /*worker*/) { minimisers[task].run_until(iterations); });
    for (const regret_minimiser& each : minimisers) best.take_better_of(each.best);
    progress.advance(more);
  }
}

} // namespace dicegame::turns
