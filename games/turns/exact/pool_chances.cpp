#include "games/turns/exact/pool_chances.hpp"

#include <atomic>
#include <mutex>
#include <vector>

namespace dicegame::turns {
namespace {

/// Lists each pool that `so_far` becomes when the dice that are `left` show faces from `face` down to 1.
/// `orders` counts the ways to hand out the faces of `so_far` among the dice, and `all_orders` counts the
/// ways in which the whole throw can fall.
void list_pools(std::vector<detail::pool_chance>& all, pool so_far, int left, int face, std::uint64_t orders,
                double all_orders) {
  if (all.size() > limits::outcomes_of_throw) throw detail::too_many_outcomes{};
  if (face == 1) {
    so_far.add(face, left);
    all.push_back({so_far, static_cast<double>(orders) / all_orders});
    return;
  }
  std::uint64_t binomial = 1; // `left` choose `count`
  for (int count = 0; count <= left; ++count) {
    pool with_face = so_far;
    with_face.add(face, count);
    list_pools(all, with_face, left - count, face - 1, orders * binomial, all_orders);
    binomial = binomial * (left - count) / (count + 1);
  }
}

} // namespace

std::span<const detail::pool_chance> pool_chances(int dice, int sides) {
  struct list {
    std::atomic<bool> is_ready;
    std::vector<detail::pool_chance> pools;
  };
  static list lists[limits::pool_dice + 1][limits::pool_sides + 1];
  static std::mutex listing;

  list& wanted = lists[dice][sides];
  if (wanted.is_ready) return wanted.pools;
  const std::lock_guard lock{listing};
  if (wanted.is_ready) return wanted.pools; // another thread made it meanwhile

  std::uint64_t all_orders = 1;
  for (int die = 0; die < dice; ++die) all_orders *= sides;
  wanted.pools.clear(); // an earlier try may have thrown halfway
  list_pools(wanted.pools, {}, dice, sides, 1, static_cast<double>(all_orders));
  wanted.is_ready = true;
  return wanted.pools;
}

} // namespace dicegame::turns
