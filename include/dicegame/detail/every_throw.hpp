// The `dice` that a turn game's rules are handed by the solver.
#pragma once

#include <dicegame/detail/seeded_dice.hpp>

#include <algorithm>

namespace dicegame::detail {

/// Thrown if a step has more outcomes than the solver takes. The rules are sound, and can still be played.
struct too_many_outcomes {};
/// Thrown if a step throws again for as long as the dice fall a certain way. In play such a step soon stops.
struct too_many_dice : too_many_outcomes {};

struct pool_chance {
  pool dice;
  double chance;
};

/// The engine's tables of chances. Both may throw too_many_outcomes.
struct chance_tables {
  std::span<const pool_chance> (*of_pools)(int dice, int sides) = nullptr;
  /// The chance of each number that can be read, from the least on.
  std::span<const double> (*of_handful)(reading wanted, int dice, int sides) = nullptr;
};

/// Dice that fall in every way, one after another. The rules make the same step again for each *outcome*.
///
/// It counts like an odometer, with a wheel for each call of the dice in the step. Which dice
/// are thrown may depend on those before them, so a wheel is set up afresh whenever an earlier one has moved.
class every_throw : dice_checks {
public:
  /// `told` gets what the dice show, and what the rules say of them.
  explicit every_throw(chance_tables tables, told_throw* told = nullptr) : tables_(tables), told_(told) {}

  int roll(int sides) {
    require_room(1);
    check_die(sides);
    chance_ /= sides;
    return shown(next_wheel(sides, [&](wheel& fresh) { fresh.size = sides; }).at + 1);
  }

  int total(int dice, int sides) { return handful(reading::total, dice, sides); }
  int highest(int dice, int sides) { return handful(reading::highest, dice, sides); }
  int lowest(int dice, int sides) { return handful(reading::lowest, dice, sides); }

  dicegame::pool pool(int dice, int sides) {
    require_room(std::min(dice, limits::pool_dice));
    check_pool(dice, sides);
    if (dice == 0) return {};
    const int signature = -(dice << 8 | sides); // negative, so that it is no single die's
    const wheel& pools = next_wheel(signature, [&](wheel& fresh) {
      const std::span<const pool_chance> all = tables_.of_pools(dice, sides);
      fresh.size = static_cast<int>(all.size());
      fresh.pools = all.data();
    });
    chance_ *= pools.pools[pools.at].chance;
    return shown(pools.pools[pools.at].dice);
  }

  int pick(std::span<const weighted_side> sides) {
    require_room(1);
    const std::int64_t total = checked_total(sides);
    int possible = 0;
    for (const weighted_side& each : sides)
      if (each.weight > 0) ++possible;
    // The wheel counts only the sides that can come up.
    int to_skip = next_wheel(possible, [&](wheel& fresh) { fresh.size = possible; }).at;
    int index = 0;
    for (; to_skip > 0 || sides[index].weight == 0; ++index)
      if (sides[index].weight > 0) --to_skip;
    chance_ *= sides[index].weight / static_cast<double>(total);
    shown(sides[index].label);
    return index;
  }

  int pick(std::initializer_list<weighted_side> sides) {
    return pick(std::span{sides.begin(), sides.size()});
  }

  void say(const auto&... parts) {
    if (told_ != nullptr) told_->say(parts...);
  }

  /// The chance that the dice fall as they have in this step.
  double chance() const { return chance_; }

  /// Moves on to the next outcome. Returns false if there is none.
  bool advance() {
    while (wheel_count_ > 0) {
      wheel& last = wheels_[wheel_count_ - 1];
      ++last.at;
      if (last.at < last.size) break;
      --wheel_count_; // it has gone all the way round, so the wheel before it moves
    }
    wheels_read_ = 0;
    thrown_ = 0;
    chance_ = 1;
    return wheel_count_ > 0;
  }

private:
  struct wheel {
    std::int64_t signature; // of the call that it stands for, to catch rules that make another one next time
    int size;
    int at;
    const pool_chance* pools; // for a call of `pool`
    const double* chances;    // for a handful
  };

  int handful(reading wanted, int dice, int sides) {
    require_room(std::min(dice, limits::dice_in_step));
    check_handful(dice, sides);
    if (dice == 0) return 0;
    const std::int64_t signature = std::int64_t{dice << 2 | static_cast<int>(wanted)} << 32 | sides;
    const wheel& numbers = next_wheel(signature, [&](wheel& fresh) {
      const std::span<const double> all = tables_.of_handful(wanted, dice, sides);
      fresh.size = static_cast<int>(all.size());
      fresh.chances = all.data();
    });
    chance_ *= numbers.chances[numbers.at];
    say(dice, 'd', sides); // in place of the single dice, which could tell no more than that
    return shown(numbers.at + (wanted == reading::total ? dice : 1));
  }

  auto shown(auto face) -> decltype(face) {
    if (told_ != nullptr) told_->add(face);
    return face;
  }

  void require_room(int dice) const {
    if (thrown_ + dice > limits::dice_in_step) throw too_many_dice{};
  }

  /// The wheel for this call. If there is none yet, `set_up` is given a new one.
  const wheel& next_wheel(std::int64_t signature, auto set_up) {
    if (wheels_read_ == wheel_count_) {
      wheel& fresh = wheels_[wheel_count_++];
      fresh = {signature, 0, 0, nullptr, nullptr};
      set_up(fresh);
    }
    if (wheels_[wheels_read_].signature != signature)
      blame_rules("threw other dice when called again; keep all that changes in the state");
    return wheels_[wheels_read_++];
  }

  chance_tables tables_;
  told_throw* told_;
  wheel wheels_[limits::dice_in_step];
  int wheel_count_ = 0;
  int wheels_read_ = 0; // in this step so far
  double chance_ = 1;
};

} // namespace dicegame::detail
