#include "games/turns/exact/linear_system.hpp"

#include <numeric>

namespace dicegame::turns {

void linear_system::set_slopes(std::size_t row, const std::uint32_t* columns,
                               std::span<const bounds> slopes) {
  std::vector<entry>& entries = slopes_[row / members_in_block];
  std::uint32_t end = row % members_in_block == 0 ? 0 : row_ends_[row - 1];
  if (entries.size() < end + slopes.size()) entries.resize(end + end / 4 + slopes.size());
  // A branch here would be hard to predict. So each entry is written, and one that is not needed is
  // overwritten.
  const std::size_t unknowns = size();
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    entries[end] = {to_floats(slopes[i]), columns[i]};
    const bool is_unknown = columns[i] < unknowns;
    const bool has_slope = lower(slopes[i]) + upper(slopes[i]) > 0;
    end += is_unknown && has_slope ? 1 : 0;
  }
  row_ends_[row] = end;
}

void linear_system::for_each_unknown(const auto& work) const {
  runner_.for_each_block([&](const block& part) {
    for (std::size_t i = part.first_member; i < part.end_member; ++i) work(i);
  });
}

bounds linear_system::sum_over_unknowns(const auto& term) const {
  std::vector<bounds> by_block(slopes_.size());
  runner_.for_each_block([&](const block& part) {
    bounds sum{};
    for (std::size_t i = part.first_member; i < part.end_member; ++i) sum += term(i);
    by_block[part.number] = sum;
  });
  return std::accumulate(by_block.begin(), by_block.end(), bounds{});
}

bounds linear_system::dot(const vector& one, const vector& other) const {
  return sum_over_unknowns([&](std::size_t i) { return to_bounds(one[i]) * to_bounds(other[i]); });
}

/// Works out the right-hand side of each of the block's rows in turn, and writes them from `out` on.
void linear_system::sweep_block(const block& part, const vector& x, constants used, floats* out) const {
  const entry* const entries = slopes_[part.number].data();
  std::size_t at = 0;
  for (std::size_t row = part.first_member; row < part.end_member; ++row) {
    floats value = used == constants::added ? constants_[row] : floats{};
    for (; at < row_ends_[row]; ++at) value += entries[at].slope * x[entries[at].column];
    *out++ = value;
  }
}

/// Gauss-Seidel: replaces each unknown in turn by its right-hand side.
void linear_system::sweep(vector& x, constants used) const {
  if (!is_large_component(size())) {
    runner_.for_each_block([&](const block& part) { sweep_block(part, x, used, &x[part.first_member]); });
    return;
  }

  // Threads must not see each other's writes, or their timing would change the result. So a large system goes
  // in stages, and the new values of a stage are copied in when it is over.
  constexpr std::size_t stages = 64;
  const std::size_t blocks_in_stage = slopes_.size() / stages + 1;
  vector staged(blocks_in_stage * members_in_block);
  for (std::size_t first_block = 0; first_block < slopes_.size(); first_block += blocks_in_stage) {
    const std::size_t end_block = std::min(first_block + blocks_in_stage, slopes_.size());
    const std::size_t first_row = first_block * members_in_block;
    runner_.for_blocks(first_block, end_block, [&](const block& part) {
      sweep_block(part, x, used, &staged[part.first_member - first_row]);
    });
    std::copy_n(staged.begin(), std::min(staged.size(), size() - first_row), &x[first_row]);
  }
}

/// A sweep takes x to G x + b, where b is what it makes of 0. The answer is the x that it leaves as it is, so
/// the system to solve is A x = b, with A = 1 - G. This finds A x.
void linear_system::multiply(const vector& x, vector& product) const {
  product = x;
  sweep(product, constants::left_out);
  for_each_unknown([&](std::size_t i) { product[i] = x[i] - product[i]; });
}

// The scalars have their usual names in BiCGSTAB. Its vector s is held in `residual`, in the middle of a
// round.
std::size_t linear_system::solve(double close_enough, std::size_t most_sweeps) {
  // 0 where the method breaks down, as it does for one bound that is solved before the other.
  const auto ratio = [](bounds top, bounds bottom) {
    return to_floats(bottom != 0 ? top / bottom : bounds{});
  };

  x_.assign(size(), floats{});
  vector residual(size()); // b - A x, which is how much a sweep would change x
  sweep(residual, constants::added);
  std::size_t sweeps = 1;
  const vector first_residual = residual;
  const bounds first_rho = dot(residual, residual);

  bounds rho = first_rho;
  vector direction = residual;
  vector a_direction; // A times the direction
  vector a_residual;  // A times the residual
  while (sweeps < most_sweeps) {
    multiply(direction, a_direction);
    const floats alpha = ratio(rho, dot(first_residual, a_direction));
    for_each_unknown([&](std::size_t i) { residual[i] -= alpha * a_direction[i]; });
    multiply(residual, a_residual);
    const floats omega = ratio(dot(a_residual, residual), dot(a_residual, a_residual));
    sweeps += 2;

    const bounds count_too_far = sum_over_unknowns([&](std::size_t i) {
      x_[i] += alpha * direction[i] + omega * residual[i];
      residual[i] -= omega * a_residual[i];
      const bounds left = to_bounds(residual[i]);
      return left * left > close_enough * close_enough ? exactly(1) : exactly(0);
    });
    if (lower(count_too_far) + upper(count_too_far) == 0) break;

    const bounds next_rho = dot(first_residual, residual);
    const floats beta = ratio(next_rho * to_bounds(alpha), rho * to_bounds(omega));
    rho = next_rho;
    for_each_unknown(
        [&](std::size_t i) { direction[i] = residual[i] + beta * (direction[i] - omega * a_direction[i]); });
  }

  const bool has_helped = middle(dot(residual, residual)) < middle(first_rho); // false after a NaN
  if (!has_helped) x_ = constants_;
  return sweeps;
}

} // namespace dicegame::turns
