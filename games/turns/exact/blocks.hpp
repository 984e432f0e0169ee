// The members of a component are worked on in blocks of a fixed size. Sums are taken within each block and
// then over the blocks in order, so the number of threads cannot change a result.
#pragma once

#include "base/thread_pool.hpp"

#include <algorithm>

namespace dicegame::turns {

inline constexpr std::size_t members_in_block = 512;

/// A large component shares its blocks out among all the threads. Any other is solved by one thread.
constexpr bool is_large_component(std::size_t members) {
  constexpr std::size_t members_in_large_component = 1 << 18;
  return members >= members_in_large_component;
}

constexpr std::size_t blocks_for(std::size_t members) {
  return (members + members_in_block - 1) / members_in_block;
}

struct block {
  std::size_t number;
  std::size_t first_member;
  std::size_t end_member;
  int worker; // that works on it
};

/// Runs work on the blocks of one component.
struct block_runner {
  std::size_t members;
  thread_pool& threads; // which must be idle if the component is large
  int worker;           // the caller

  /// Calls `work(block)` for the blocks from `first` up to `end`.
  void for_blocks(std::size_t first, std::size_t end, const auto& work) const {
    const auto run_one = [&](std::size_t task, int on_worker) {
      const std::size_t number = first + task;
      const std::size_t first_member = number * members_in_block;
      work(block{number, first_member, std::min(first_member + members_in_block, members), on_worker});
    };
    if (is_large_component(members)) return threads.run(end - first, run_one);
    for (std::size_t task = 0; task < end - first; ++task) run_one(task, worker);
  }

  void for_each_block(const auto& work) const { for_blocks(0, blocks_for(members), work); }
};

} // namespace dicegame::turns
