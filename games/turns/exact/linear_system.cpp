#include "games/turns/exact/linear_system.hpp"

#include <cmath>
#include <numeric>

namespace dicegame::turns {

void linear_system::for_each_unknown(const auto& work) const {
  runner_.for_each_block([&](const block& part) {
    for (std::size_t i = part.first_member; i < part.end_member; ++i) work(i);
  });
}

double linear_system::dot(const vector& one, const vector& other) const {
  std::vector<double> by_block(slopes_.size());
  runner_.for_each_block([&](const block& part) {
    double sum = 0;
    for (std::size_t i = part.first_member; i < part.end_member; ++i)
      sum += static_cast<double>(one[i]) * other[i];
    by_block[part.number] = sum;
  });
  return std::accumulate(by_block.begin(), by_block.end(), 0.0);
}

/// Works out the right-hand side of each of the block's rows in turn, and writes them from `out` on.
void linear_system::sweep_block(const block& part, const vector& x, const vector* constants,
                                float* out) const {
  const slope* const slopes = slopes_[part.number].data();
  std::size_t at = 0;
  for (std::size_t row = part.first_member; row < part.end_member; ++row) {
    float value = constants != nullptr ? (*constants)[row] : 0;
    for (; at < row_ends_[row]; ++at) value += slopes[at].factor * x[slopes[at].column];
    *out++ = value;
  }
}

/// Gauss-Seidel: replaces each unknown in turn by its right-hand side. With null, the constants are 0.
void linear_system::sweep(vector& x, const vector* constants) const {
  if (!is_large_component(size())) {
    runner_.for_each_block(
        [&](const block& part) { sweep_block(part, x, constants, &x[part.first_member]); });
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
      sweep_block(part, x, constants, &staged[part.first_member - first_row]);
    });
    std::copy_n(staged.begin(), std::min(staged.size(), size() - first_row), &x[first_row]);
  }
}

/// A sweep takes x to G x + b, where b is what it makes of 0. The answer is the x that it leaves as it is, so
/// the system to solve is A x = b, with A = 1 - G. This finds A x.
void linear_system::multiply(const vector& x, vector& product) const {
  product = x;
  sweep(product, nullptr);
  for_each_unknown([&](std::size_t i) { product[i] = x[i] - product[i]; });
}

// The scalars have their usual names in BiCGSTAB. Its vector s is held in `residual`, in the middle of a
// round.
std::size_t linear_system::solve(bound_side side, double close_enough, std::size_t most_sweeps) {
  // 0 where the method breaks down.
  const auto ratio = [](double top, double bottom) {
    return static_cast<float>(bottom != 0 ? top / bottom : 0);
  };

  vector residual = x_; // b - A x, which is how much a sweep would change x
  sweep(residual, &constants_[side]);
  for_each_unknown([&](std::size_t i) { residual[i] -= x_[i]; });
  const auto is_close = [&](float each) { return std::abs(each) <= close_enough; };
  std::size_t sweeps = 1;
  if (std::ranges::all_of(residual, is_close)) return sweeps;

  const vector first_residual = residual;
  const double first_rho = dot(residual, residual);
  double rho = first_rho;
  vector direction = residual;
  vector a_direction; // A times the direction
  vector a_residual;  // A times the residual
  while (sweeps < most_sweeps) {
    multiply(direction, a_direction);
    const float alpha = ratio(rho, dot(first_residual, a_direction));
    for_each_unknown([&](std::size_t i) { residual[i] -= alpha * a_direction[i]; });
    multiply(residual, a_residual);
    const float omega = ratio(dot(a_residual, residual), dot(a_residual, a_residual));
    sweeps += 2;
    for_each_unknown([&](std::size_t i) {
      x_[i] += alpha * direction[i] + omega * residual[i];
      residual[i] -= omega * a_residual[i];
    });
    if (std::ranges::all_of(residual, is_close)) return sweeps;

    const double next_rho = dot(first_residual, residual);
    if (std::isnan(next_rho)) break;
    const float beta = ratio(next_rho * alpha, rho * omega);
    rho = next_rho;
    for_each_unknown(
        [&](std::size_t i) { direction[i] = residual[i] + beta * (direction[i] - omega * a_direction[i]); });
  }

  const bool has_helped = dot(residual, residual) < first_rho; // false after a NaN
  if (!has_helped) x_ = constants_[side];
  return sweeps;
}

} // namespace dicegame::turns
