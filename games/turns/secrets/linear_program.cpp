#include "games/turns/secrets/linear_program.hpp"

#include <numeric>
#include <optional>

namespace dicegame::turns {
namespace {

/// Maximises one of some variables that are at least 0, subject to constraints of the form "a sum is at most
/// a constant", where no constant is below 0. It is Tucker's tableau, with a column only for each variable
/// that is not in the basis.
class simplex_tableau {
public:
  simplex_tableau(std::size_t constraints, std::size_t variables)
      : rows_(constraints + 1, numbers(variables + 2)), of_column_(variables), of_row_(constraints) {
    std::iota(of_column_.begin(), of_column_.end(), 0);
    std::iota(of_row_.begin(), of_row_.end(), variables); // the slacks
    detail::random_stream draws;
    for (numbers& row : rows_) row[variables] = 1 + static_cast<double>(draws.below(1 << 20)) / (1 << 20);
  }

  double& coefficient(std::size_t constraint, std::size_t variable) { return rows_[constraint][variable]; }
  double& constant(std::size_t constraint) { return rows_[constraint].back(); }

  /// Returns the value of each variable, and then that of each constraint in the dual program.
  numbers maximise(std::size_t variable) {
    numbers& costs = rows_.back();
    costs[variable] = -1;
    const std::size_t size = of_row_.size() + of_column_.size();
    const std::size_t most_pivots = 10 * size; // in case it cycles
    for (std::size_t count = 0; count < most_pivots; ++count) {
      const std::size_t entering = std::min_element(costs.begin(), costs.end() - 2) - costs.begin();
      const std::optional<std::size_t> leaving =
          costs[entering] < -rounding ? row_to_leave(entering) : std::nullopt;
      if (!leaving) break;
      pivot(*leaving, entering);
    }

    numbers values(size);
    for (std::size_t row = 0; row < of_row_.size(); ++row)
      if (of_row_[row] < of_column_.size()) values[of_row_[row]] = std::max(rows_[row].back(), 0.0);
    for (std::size_t column = 0; column < of_column_.size(); ++column)
      if (of_column_[column] >= of_column_.size()) values[of_column_[column]] = std::max(costs[column], 0.0);
    return values;
  }

private:
  static constexpr double rounding = 1e-14;

  double tie_break(std::size_t row) const { return rows_[row][of_column_.size()]; }

  /// Most rows limit the step to 0. So that the method does not cycle among them, ties go by the
  /// lexicographic rule: as if each constant had been raised by a vanishing multiple of its `tie_break`.
  std::optional<std::size_t> row_to_leave(std::size_t entering) const {
    constexpr double least_pivot = 1e-9;
    const auto limits_step = [&](std::size_t row) { return rows_[row][entering] > least_pivot; };
    double longest_step = std::numeric_limits<double>::infinity();
    for (std::size_t row = 0; row < of_row_.size(); ++row)
      if (limits_step(row))
        longest_step =
            std::min(longest_step, (std::max(rows_[row].back(), 0.0) + rounding) / rows_[row][entering]);
    const auto breaks_tie_at = [&](std::size_t row) {
      return std::max(tie_break(row), 0.0) / rows_[row][entering];
    };
    std::optional<std::size_t> leaving;
    for (std::size_t row = 0; row < of_row_.size(); ++row)
      if (limits_step(row) && rows_[row].back() / rows_[row][entering] <= longest_step &&
          (!leaving || breaks_tie_at(row) < breaks_tie_at(*leaving)))
        leaving = row;
    return leaving;
  }

  void pivot(std::size_t leaving, std::size_t entering) {
    numbers& own = rows_[leaving];
    const double divisor = std::exchange(own[entering], 1);
    for (double& each : own) each /= divisor;
    for (numbers& other : rows_) {
      if (&other == &own || other[entering] == 0) continue;
      const double factor = std::exchange(other[entering], 0);
      for (std::size_t column = 0; column < own.size(); ++column) other[column] -= factor * own[column];
    }
    std::swap(of_row_[leaving], of_column_[entering]);
  }

  std::vector<numbers> rows_; // the last is the objective, and the last columns have tie breaks and constants
  std::vector<std::size_t> of_column_; // the variable that each stands for
  std::vector<std::size_t> of_row_;
};

/// Calls `visit(decision, sequence, sign)` for the terms of a side's plan: at each decision, the sequences of
/// its moves add up to the one that leads there. One more decision, the last, has only the empty sequence.
void each_term_of_plan(const sequence_form::side& own, auto visit) {
  for (std::size_t decision = 0; decision < own.decisions.size(); ++decision) {
    const sequence_form::decision& at = own.decisions[decision];
    visit(decision, at.after, -1);
    for (std::uint32_t move = 0; move < own.choices[at.choice].moves; ++move)
      visit(decision, at.first + move, 1);
  }
  visit(own.decisions.size(), 0, 1);
}

} // namespace

// The variables are the first side's plan, and then a value for each decision of the second. The constraints
// are that no value is more than any of its moves concedes, and then those of the plan. The duals of the
// first constraints are the second side's plan. Payoffs are moved to lie from 1 to 2, so that a plan needs
// only to add up to at most what it should, and no value is below 0.
void solve_linear_program(const sequence_form& round, const leaf_values& value_of_leaf,
                          const round_sides& sides, best_so_far& best) {
  const sequence_form::side& first = round.sides[0];
  const sequence_form::side& second = round.sides[1];
  if (first.sequences + second.sequences > limits::simplex_sequences) return;
  const std::size_t variables = first.sequences + second.decisions.size() + 1;
  const std::size_t constraints = second.sequences + first.decisions.size() + 1;
  simplex_tableau program{constraints, variables};

  double scale = std::numeric_limits<double>::min();
  for (const sequence_form::way_out& each : round.ways_out)
    scale = std::max(scale, std::abs(value_of_leaf(each.leaf)));
  for (const sequence_form::way_out& each : round.ways_out)
    program.coefficient(each.sequences[1], each.sequences[0]) -=
        each.chance * (1.5 + value_of_leaf(each.leaf) / scale / 2);
  each_term_of_plan(second, [&](std::size_t decision, std::size_t sequence, int sign) {
    program.coefficient(sequence, first.sequences + decision) = sign;
  });
  each_term_of_plan(first, [&](std::size_t decision, std::size_t sequence, int sign) {
    program.coefficient(second.sequences + decision, sequence) = sign;
  });
  program.constant(constraints - 1) = 1;

  const numbers values = program.maximise(variables - 1);
  for (const int side : {0, 1}) {
    const auto start = values.begin() + static_cast<std::ptrdiff_t>(side * variables);
    const numbers plan(start, start + round.sides[side].sequences);
    best.try_out(sides, side, sides[side].chances_in(plan, sides[side].even_chances()));
  }
}

} // namespace dicegame::turns
