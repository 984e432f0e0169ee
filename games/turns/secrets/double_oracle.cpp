#include "games/turns/secrets/double_oracle.hpp"

#include <numeric>

namespace dicegame::turns {
namespace {

using matrix = std::vector<numbers>; // by row

/// A zero-sum game, in which the row's side maximises, as a linear program. With its payoffs moved to lie
/// from 1 to 2, the column's side maximises the sum of its weights, subject to getting at most 1 in each row.
class matrix_game {
public:
  explicit matrix_game(const matrix& payoffs)
      : rows_(payoffs.size()), columns_(payoffs[0].size()), basis_(rows_) {
    double scale = std::numeric_limits<double>::min();
    for (const numbers& row : payoffs)
      for (const double each : row) scale = std::max(scale, std::abs(each));
    for (std::size_t row = 0; row < rows_; ++row) {
      numbers& added = tableau_.emplace_back(columns_ + rows_ + 1);
      for (std::size_t column = 0; column < columns_; ++column)
        added[column] = 1.5 + payoffs[row][column] / scale / 2;
      basis_[row] = columns_ + row;
      added[basis_[row]] = added.back() = 1;
    }
    std::fill_n(tableau_.emplace_back(columns_ + rows_ + 1).begin(), columns_, -1);
  }

  /// The weights of the rows and of the columns in an equilibrium. They need not add up to 1.
  std::array<numbers, 2> solve() {
    const std::size_t most_pivots = 20 * (rows_ + columns_); // in case rounding makes it cycle
    for (std::size_t count = 0; count < most_pivots && improve();) ++count;
    std::array weights{numbers(tableau_.back().begin() + columns_, tableau_.back().end() - 1),
                       numbers(columns_)};
    for (std::size_t row = 0; row < rows_; ++row)
      if (basis_[row] < columns_) weights[1][basis_[row]] = tableau_[row].back();
    return weights;
  }

private:
  /// One step of the simplex method. Returns false if there is none left.
  bool improve() {
    constexpr double rounding = 1e-14;
    const std::span costs = std::span{tableau_.back()}.first(columns_ + rows_);
    const std::size_t entering = std::ranges::min_element(costs) - costs.begin();
    if (costs[entering] > -rounding) return false;
    const auto room_in = [&](std::size_t row) {
      return std::max(tableau_[row].back(), 0.0) / tableau_[row][entering];
    };
    std::optional<std::size_t> leaving;
    for (std::size_t row = 0; row < rows_; ++row)
      if (tableau_[row][entering] > rounding && (!leaving || room_in(row) < room_in(*leaving))) leaving = row;
    if (leaving) pivot(*leaving, entering);
    return leaving.has_value();
  }

  void pivot(std::size_t leaving, std::size_t entering) {
    numbers& own = tableau_[leaving];
    const double divisor = own[entering];
    for (double& each : own) each /= divisor;
    for (numbers& other : tableau_) {
      if (&other == &own) continue;
      const double factor = other[entering];
      for (std::size_t column = 0; column < own.size(); ++column) other[column] -= factor * own[column];
    }
    basis_[leaving] = entering;
  }

  std::size_t rows_;
  std::size_t columns_;
  matrix tableau_; // the objective is its last row, and the slacks and then the constants its last columns
  std::vector<std::size_t> basis_; // the variable of each row
};

numbers best_pure_plan(const round_side& own, const numbers& others_plan) {
  round_side::prospects known;
  own.weigh(others_plan, known);
  std::vector<std::size_t> moves(own.form.choices.size());
  own.back_up(known, [&](std::uint32_t choice, std::span<const double> worth) {
    moves[choice] = std::ranges::max_element(worth) - worth.begin();
    return worth[moves[choice]];
  });
  numbers chances(own.form.moves);
  for (std::size_t choice = 0; choice < moves.size(); ++choice)
    chances[own.form.choices[choice].first_move + moves[choice]] = 1;
  numbers plan;
  own.make_plan(chances, plan);
  return plan;
}

matrix payoffs_among(const round_side& first, const std::array<matrix, 2>& plans) {
  matrix payoffs(plans[0].size());
  round_side::prospects known;
  for (const numbers& of_second : plans[1]) {
    first.weigh(of_second, known);
    for (std::size_t row = 0; row < payoffs.size(); ++row)
      payoffs[row].push_back(
          std::inner_product(known.worth.begin(), known.worth.end(), plans[0][row].begin(), 0.0));
  }
  return payoffs;
}

numbers mix_of(const matrix& plans, numbers weights) {
  normalise(weights);
  numbers mixed(plans[0].size());
  for (std::size_t plan = 0; plan < plans.size(); ++plan)
    for (std::size_t sequence = 0; sequence < mixed.size(); ++sequence)
      mixed[sequence] += weights[plan] * plans[plan][sequence];
  return mixed;
}

} // namespace

best_so_far double_oracle(const round_sides& sides) {
  constexpr std::size_t most_sequences = 500;
  constexpr std::size_t most_plans = 100; // of both sides together
  const std::array even{sides[0].even_chances(), sides[1].even_chances()};
  best_so_far best;
  std::array<numbers, 2> mixed;
  for (const int side : {0, 1}) {
    best.try_out(sides, side, even[side]);
    sides[side].make_plan(even[side], mixed[side]);
  }
  if (sides[0].form.sequences + sides[1].form.sequences > most_sequences) return best;

  std::array<matrix, 2> plans;
  for (std::size_t count = 0; count < most_plans;) {
    for (const int side : {0, 1})
      if (numbers answer = best_pure_plan(sides[side], mixed[1 - side]);
          std::ranges::count(plans[side], answer) == 0)
        plans[side].push_back(std::move(answer));
    if (plans[0].size() + plans[1].size() == count) break; // neither side can do better
    count = plans[0].size() + plans[1].size();
    const std::array weights = matrix_game{payoffs_among(sides[0], plans)}.solve();
    for (const int side : {0, 1}) {
      mixed[side] = mix_of(plans[side], weights[side]);
      best.try_out(sides, side, sides[side].chances_in(mixed[side], even[side]));
    }
  }
  return best;
}

} // namespace dicegame::turns
