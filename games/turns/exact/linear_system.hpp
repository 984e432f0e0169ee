#pragma once

#include "games/turns/exact/blocks.hpp"
#include "games/turns/exact/bounds.hpp"

#include <span>

namespace dicegame::turns {

/// The sparse system x = constants + slopes · x, with an unknown for each member of a component. The lower
/// and the upper bounds make two such systems, which are solved side by side.
///
/// The method is van der Vorst's BiCGSTAB, preconditioned by a Gauss-Seidel sweep. It works in single
/// precision to save memory and time. That is enough, since the proof of the bounds does not rely on its
/// answer.
class linear_system {
public:
  explicit linear_system(const block_runner& runner)
      : runner_(runner), slopes_(blocks_for(size())), row_ends_(size()), constants_(size()) {}

  void set_constant(std::size_t row, bounds constant) { constants_[row] = to_floats(constant); }
  /// Sets the slope in each of those columns. A column beyond the unknowns is left out. The rows of one block
  /// must be set in order, by one thread.
  void set_slopes(std::size_t row, const std::uint32_t* columns, std::span<const bounds> slopes);

  /// Goes on until a sweep would change no unknown by more than `close_enough`, or it has made `most_sweeps`.
  /// Returns how many it made. If they did no good, the answer is just the constants.
  std::size_t solve(double close_enough, std::size_t most_sweeps);
  bounds answer(std::size_t unknown) const { return to_bounds(x_[unknown]); }

private:
  using floats = float __attribute__((vector_size(2 * sizeof(float))));
  static floats to_floats(bounds both) { return __builtin_convertvector(both, floats); }
  static bounds to_bounds(floats both) { return __builtin_convertvector(both, bounds); }

  using vector = std::vector<floats>; // by unknown

  struct entry {
    floats slope;
    std::uint32_t column;
  };

  enum class constants { left_out, added };

  std::size_t size() const { return runner_.members; }
  void for_each_unknown(const auto& work) const;
  bounds sum_over_unknowns(const auto& term) const;
  bounds dot(const vector& one, const vector& other) const;
  void sweep(vector& x, constants used) const;
  void sweep_block(const block& part, const vector& x, constants used, floats* out) const;
  void multiply(const vector& x, vector& product) const;

  block_runner runner_;
  // The slopes are in compressed sparse rows, with an array for each block.
  std::vector<std::vector<entry>> slopes_; // each has spare room beyond its last row
  std::vector<std::uint32_t> row_ends_;    // in the array of the row's block
  vector constants_;
  vector x_;
};

} // namespace dicegame::turns
