// What rules in Python did in one step, kept so that it can be done again without them.
#pragma once

#include "scripting/messages.hpp"

#include <dicegame/detail/seeded_dice.hpp>

namespace dicegame::scripting {

/// A call of the dice, with its arguments.
class dice_call {
public:
  /// That of a step which throws nothing.
  dice_call() = default;
  explicit dice_call(const document& described);
  dice_call(dice_call&&) = default; // a copy would point to the labels of the original

  /// Returns the result, which for a pool is its bits.
  std::uint64_t make(auto& dice) const {
    switch (method_) {
      // clang-format off
    case method::roll:    return dice.roll(sides_);
    case method::total:   return dice.total(dice_, sides_);
    case method::highest: return dice.highest(dice_, sides_);
    case method::lowest:  return dice.lowest(dice_, sides_);
    case method::pool:    return std::bit_cast<std::uint64_t>(dice.pool(dice_, sides_));
    case method::pick:    return dice.pick(weighted_);
    case method::none:    break;
      // clang-format on
    }
    return 0;
  }

  bool operator==(const dice_call& other) const;

private:
  enum class method { roll, total, highest, lowest, pool, pick, none };

  method method_ = method::none;
  int dice_ = 0;
  int sides_ = 0;
  std::vector<std::string> labels_;
  std::vector<weighted_side> weighted_;
};

struct effects {
  struct amount {
    std::string label;
    int seat;
    int number;
  };

  explicit effects(const document& described);

  void add_scores(detail::score_keeper& score) const {
    for (const amount& each : scores) score(each.seat, each.number, each.label);
  }

  void take_notes(note_taker& note) const {
    for (const amount& each : notes) note(each.label, each.seat, each.number);
  }

  std::vector<dice_call> calls;
  std::vector<std::string> remarks;
  std::vector<amount> scores;
  std::vector<amount> notes;
};

} // namespace dicegame::scripting
