#pragma once

#include "base/thread_pool.hpp"
#include "games/turns/exact/problem.hpp"

namespace dicegame::turns {

/// From this size on, the work on a component is worth sharing out, a block at a time.
inline constexpr std::size_t large_component = 1 << 18;
inline constexpr std::size_t members_in_block = 512;

/// x = constants + slopes · x, for a lower and an upper bound side by side. It is only solved roughly.
class linear_system {
public:
  /// Only a large system needs the thread_pool.
  linear_system(std::size_t unknowns, thread_pool& threads)
      : threads_(threads), slopes_((unknowns + members_in_block - 1) / members_in_block),
        ends_of_slopes_(unknowns), constants_(unknowns) {}

  void set_constant(std::size_t unknown, bounds constant) { constants_[unknown] = rough(constant); }
  /// A block's are set in order, by one thread. A source that is no unknown is left out.
  void set_slopes(std::size_t unknown, const std::uint32_t* sources, std::span<const bounds> slopes);

  bounds operator[](std::size_t unknown) const { return widened(x_[unknown]); }

  /// Until no unknown changes by more than `close_enough`. Returns how many sweeps it took. If they do no
  /// good, the unknowns are the constants.
  std::size_t solve(double close_enough, std::size_t most_sweeps);

private:
  using pair = float __attribute__((vector_size(2 * sizeof(float))));
  static pair rough(bounds both) { return __builtin_convertvector(both, pair); }
  static bounds widened(pair both) { return __builtin_convertvector(both, bounds); }

  struct slope {
    pair by;
    std::uint32_t unknown;
  };

  using vector = std::vector<pair>;

  /// The sum of `term(unknown)` over them all, in an order that the threads cannot change.
  bounds sum_of(const auto& term);
  void for_each(const auto& work);
  void for_each_block(std::size_t first, std::size_t end, const auto& work);
  /// Gauss-Seidel's, with or without the constants.
  void sweep(vector& x, bool adds_constants);
  /// How much a sweep without the constants takes from `x`.
  void find_loss(const vector& x, vector& loss);

  thread_pool& threads_;
  std::vector<std::vector<slope>> slopes_; // by block, with room to spare
  std::vector<std::uint32_t> ends_of_slopes_;
  vector constants_;
  vector x_;
};

} // namespace dicegame::turns
