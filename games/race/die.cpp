#include "games/race/die.hpp"

#include "games/race/kernels.hpp"
#include "games/weights.hpp"

#include <algorithm>
#include <numeric>

namespace dicegame::race {
namespace {

std::vector<std::uint32_t> running_totals(const std::vector<int>& weights) {
  if (weights.empty()) return {};
  std::vector<std::uint32_t> totals(weights.size() + 1, 0);
  std::partial_sum(weights.begin(), weights.end(), totals.begin() + 1);
  return totals;
}

bool fits_kernels(const detail::die_shape& shape) {
  return shape.word_bits == 16;
}

// For dice too large for 16-bit lanes: what dice::roll would give, without keeping the rolls.
std::uint32_t throws_until(std::uint64_t key, std::uint64_t game, const detail::die_shape& shape,
                           std::uint32_t first_side, std::uint32_t sides_wanted) {
  for (std::uint32_t block = 0, throws = 0;; ++block)
    for (const std::uint32_t side : sides_in_block(key, game, block, shape))
      if (++throws; side - first_side < sides_wanted) return throws;
}

} // namespace

targets draw_targets(std::uint64_t seed, int sides, std::uint64_t first_game, std::size_t games) {
  const std::uint64_t first_group = first_game / games_sharing_dice;
  const std::size_t skipped = first_game % games_sharing_dice;
  targets drawn{first_game, games,
                column<std::int32_t>(padded(games) + (skipped > 0 ? games_sharing_dice : 0))};
  if (const detail::die_shape shape(sides); fits_kernels(shape)) {
    draw_targets_of_small_die(seed, shape, first_group, drawn.faces);
  } else {
    for (std::size_t i = 0; i < drawn.faces.size(); i += games_sharing_dice)
      std::generate_n(&drawn.faces[i], games_sharing_dice,
                      [shared = dice{seed, first_group + i / games_sharing_dice}, sides]() mutable {
                        return shared.roll(sides);
                      });
  }
  drawn.faces.erase(drawn.faces.begin(), drawn.faces.begin() + skipped);
  drawn.faces.resize(padded(games));
  return drawn;
}

die::die(int sides, const std::vector<int>& weights)
    : first_sides_(running_totals(weights)), shape_(weights.empty() ? sides : first_sides_.back()) {}

int die::roll(dice& source) const {
  const int side = source.roll(static_cast<int>(shape_.sides));
  if (first_sides_.empty()) return side;
  return static_cast<int>(std::lower_bound(first_sides_.begin(), first_sides_.end(), side) -
                          first_sides_.begin());
}

column<std::uint32_t> die::count_throws(std::uint64_t key, const targets& games) const {
  column<std::uint32_t> throws(games.faces.size());
  if (fits_kernels(shape_)) {
    count_throws_of_small_die(key, shape_, first_sides_, games, throws);
    std::fill(throws.begin() + games.size, throws.end(), 1);
    return throws;
  }
  std::fill(throws.begin(), throws.end(), 1);
  for (std::size_t i = 0; i < games.size; ++i) {
    const std::uint32_t first = first_side(games.faces[i]);
    throws[i] =
        throws_until(key, games.first_game + i, shape_, first, first_side(games.faces[i] + 1) - first);
  }
  return throws;
}

} // namespace dicegame::race
