// The `dice` that a turn game's rules are handed by the solver.
#pragma once

#include <dicegame/detail/seeded_dice.hpp>

#include <algorithm>

namespace dicegame::detail {

/// The rules are sound, but cannot be solved.
struct too_many_outcomes {};
/// The same for a step that throws again for as long as the dice fall a certain way. In play it soon stops.
struct too_many_dice : too_many_outcomes {};

struct pool_chance {
  pool dice;
  double chance;
};

/// An odometer, with a wheel for each throw of a step. The rules are called once for each reading.
class every_throw : dice_checks {
public:
  using pool_lister = std::span<const pool_chance> (*)(int dice, int sides);

  explicit every_throw(pool_lister pools_of) : pools_of_(pools_of) {}

  int roll(int sides) {
    require_room(1);
    check_die(sides);
    chance_ /= sides;
    return turn_wheel(sides, [&](wheel& fresh) { fresh.size = sides; }).at + 1;
  }

  dicegame::pool pool(int dice, int sides) {
    require_room(std::min(dice, limits::pool_dice));
    check_pool(dice, sides);
    if (dice == 0) return {};
    const wheel& pools = turn_wheel(-(dice << 8 | sides), [&](wheel& fresh) {
      const std::span<const pool_chance> all = pools_of_(dice, sides);
      fresh.size = static_cast<int>(all.size());
      fresh.pools = all.data();
    });
    chance_ *= pools.pools[pools.at].chance;
    return pools.pools[pools.at].dice;
  }

  int pick(std::span<const weighted_side> sides) {
    require_room(1);
    const std::int64_t total = checked_total(sides);
    int possible = 0;
    for (const weighted_side& each : sides) possible += each.weight > 0;
    int left = turn_wheel(possible, [&](wheel& fresh) { fresh.size = possible; }).at;
    int index = 0;
    while (sides[index].weight == 0 || left-- > 0) ++index;
    chance_ *= sides[index].weight / static_cast<double>(total);
    return index;
  }

  int pick(std::initializer_list<weighted_side> sides) {
    return pick(std::span{sides.begin(), sides.size()});
  }
  void say(const auto&... /*parts*/) {}

  /// Of this reading.
  double chance() const { return chance_; }

  /// False after the last reading.
  bool advance() {
    while (known_ > 0 && ++wheels_[known_ - 1].at == wheels_[known_ - 1].size) --known_;
    used_ = thrown_ = 0;
    chance_ = 1;
    return known_ > 0;
  }

private:
  struct wheel {
    int kind;
    int size;
    int at;
    const pool_chance* pools;
  };

  void require_room(int dice) const {
    if (thrown_ + dice > limits::dice_in_step) throw too_many_dice{};
  }

  const wheel& turn_wheel(int kind, auto set_up) {
    if (used_ == known_) set_up(wheels_[known_++] = {kind, 0, 0, nullptr});
    if (wheels_[used_].kind != kind)
      blame_rules("threw other dice when called again; keep all that changes in the state");
    return wheels_[used_++];
  }

  pool_lister pools_of_;
  wheel wheels_[limits::dice_in_step];
  int known_ = 0;
  int used_ = 0;
  double chance_ = 1;
};

} // namespace dicegame::detail
