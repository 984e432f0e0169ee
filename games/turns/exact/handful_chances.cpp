#include "games/turns/exact/handful_chances.hpp"

#include <map>
#include <mutex>
#include <numeric>
#include <vector>

namespace dicegame::turns {
namespace {

// The chances are worked out in IEEE quadruple precision, so that each is in effect rounded only once, and
// has the same bits on every processor.
#ifdef __x86_64__
__extension__ using quadruple = __float128;
#else
using quadruple = long double;
#endif

/// Adds one die at a time. A sum's chance is then the mean of a window of the chances before.
std::vector<quadruple> chances_of_totals(int dice, std::size_t sides) {
  std::vector<quadruple> chances{1};
  for (int die = 0; die < dice; ++die) {
    std::vector<quadruple> next(chances.size() + sides - 1);
    // The window slides only over the rising half, where little cancels. The other half is its mirror image.
    quadruple window = 0;
    for (std::size_t sum = 0; 2 * sum < next.size(); ++sum) {
      if (sum < chances.size()) window += chances[sum];
      if (sum >= sides) window -= chances[sum - sides];
      next[sum] = next[next.size() - 1 - sum] = window / sides;
    }
    chances = std::move(next);
  }
  return chances;
}

std::vector<quadruple> chances_of_highest(int dice, int sides) {
  std::vector<quadruple> chances(sides, 1);
  for (int face = 1; face <= sides; ++face) // at first, the chance that no die is above that face
    for (int die = 0; die < dice; ++die) chances[face - 1] *= static_cast<quadruple>(face) / sides;
  std::adjacent_difference(chances.begin(), chances.end(), chances.begin());
  return chances;
}

} // namespace

std::span<const double> handful_chances(detail::reading wanted, int dice, int sides) {
  static std::map<std::tuple<detail::reading, int, int>, std::vector<double>> lists;
  static std::mutex listing;

  const bool is_total = wanted == detail::reading::total;
  if (static_cast<std::size_t>(is_total ? dice * (sides - 1) + 1 : sides) > limits::outcomes_of_throw)
    throw detail::too_many_outcomes{};
  const std::lock_guard lock{listing};
  std::vector<double>& list = lists[{wanted, dice, sides}];
  if (!list.empty()) return list;

  const std::vector<quadruple> chances =
      is_total ? chances_of_totals(dice, sides) : chances_of_highest(dice, sides);
  list.assign(chances.begin(), chances.end());
  if (wanted == detail::reading::lowest) std::ranges::reverse(list);
  return list;
}

} // namespace dicegame::turns
