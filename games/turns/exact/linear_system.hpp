#pragma once

#include "games/turns/exact/blocks.hpp"
#include "games/turns/exact/bounds.hpp"

#include <array>
#include <span>

namespace dicegame::turns {

/// The sparse system x = constants + slopes · x, with an unknown for each member of a component. It has one
/// set of constants for the lower bounds, and one for the upper.
///
/// The method is van der Vorst's BiCGSTAB, preconditioned by a Gauss-Seidel sweep. It works in single
/// precision to save memory and time. That is enough, since the proof of the bounds does not rely on its
/// answer.
class linear_system {
public:
  struct slope {
    float factor;
    std::uint32_t column;
  };

  explicit linear_system(const block_runner& runner)
      : runner_(runner), slopes_(blocks_for(size())),
        row_ends_(size()), constants_{vector(size()), vector(size())} {}

  void set_constant(std::size_t row, bounds constant) {
    for (const bound_side side : {lower_side, upper_side})
      constants_[side][row] = static_cast<float>(constant[side]);
  }

  /// Gives the row `slope_at(i)` for each i below `count`. A column beyond the unknowns is left out. The rows
  /// of one block must be set in order, by one thread.
  void set_slopes(std::size_t row, std::size_t count, const auto& slope_at) {
    std::vector<slope>& own = slopes_[row / members_in_block];
    std::uint32_t end = row % members_in_block == 0 ? 0 : row_ends_[row - 1];
    if (own.size() < end + count) own.resize(2 * (end + count));
    // A branch here would be hard to predict. So each is written, and one that is not needed is overwritten.
    for (std::size_t i = 0; i < count; ++i) {
      const slope each = slope_at(i);
      own[end] = each;
      end += each.column < size() && each.factor > 0 ? 1 : 0;
    }
    row_ends_[row] = end;
    const bool is_block_full = (row + 1) % members_in_block == 0;
    if (is_block_full) own = std::vector(own.begin(), own.begin() + end); // which frees the spare room
  }

  void forget_answer() { x_.assign(size(), 0); }
  /// Starts from the last answer, and goes on until a sweep would change no unknown by more than
  /// `close_enough`, or it has made `most_sweeps`. Returns how many it made. If they did no good, the answer
  /// is just the constants.
  std::size_t solve(bound_side side, double close_enough, std::size_t most_sweeps);
  double answer(std::size_t unknown) const { return x_[unknown]; }

private:
  using vector = std::vector<float>; // by unknown

  std::size_t size() const { return runner_.members; }
  void for_each_unknown(const auto& work) const;
  double dot(const vector& one, const vector& other) const;
  void sweep(vector& x, const vector* constants) const;
  void sweep_block(const block& part, const vector& x, const vector* constants, float* out) const;
  void multiply(const vector& x, vector& product) const;

  block_runner runner_;
  // The slopes are in compressed sparse rows, with an array for each block.
  std::vector<std::vector<slope>> slopes_;
  std::vector<std::uint32_t> row_ends_; // in the array of the row's block
  std::array<vector, 2> constants_;     // by side
  vector x_;
};

} // namespace dicegame::turns
