// What the methods for one round share: each side's payoffs, its plans, and what a plan can guarantee.
#pragma once

#include "games/turns/secrets/sequence_form.hpp"

#include <cmath>

namespace dicegame::turns {

/// A side's *chances* are by move, in the list of its choices. Its *plan* is by sequence, and has the chance
/// that the side plays each, if the others let it.
using numbers = std::vector<double>;
using leaf_values = std::function<double(std::uint32_t leaf)>; // to the first side

/// Scales the positive part of `weights` to a sum of 1. Returns false, and changes nothing, if there is none.
inline bool normalise(std::span<double> weights) {
  double total = 0;
  for (const double each : weights) total += std::max(each, 0.0);
  if (total <= 0) return false;
  for (double& each : weights) each = std::max(each, 0.0) / total;
  return true;
}

/// One side of a round, with its payoffs as a sparse matrix.
class round_side {
public:
  round_side(const sequence_form& round, int own, const leaf_values& value_of_leaf);

  /// What the side gets at each of its sequences, and which decisions the other side lets play come to.
  struct prospects {
    numbers worth;
    std::vector<std::uint8_t> is_live; // with a spare one for the empty sequence
  };

  /// Fills in what the ways out bring against that plan.
  void weigh(const numbers& others_plan, prospects& out) const;

  /// Works from the last live decision to the first. `value_of(choice, worth of its moves)` values each.
  /// Returns the worth of the round.
  double back_up(prospects& known, auto value_of) const {
    for (std::size_t decision = form.decisions.size(); decision-- > 0;) {
      if (known.is_live[decision] == 0) continue;
      const sequence_form::decision& at = form.decisions[decision];
      known.worth[at.after] +=
          value_of(at.choice, std::span{&known.worth[at.first], form.choices[at.choice].moves});
      known.is_live[decision_of_[at.after]] = 1;
    }
    return known.worth[0];
  }

  numbers even_chances() const;
  void make_plan(const numbers& chances, numbers& plan) const;
  /// The chances that make that plan, or a multiple of it. Where it never goes, it takes `otherwise`. The
  /// rarest moves are dropped: a patient opponent could wait for one.
  numbers chances_in(const numbers& plan, const numbers& otherwise) const;

  const sequence_form::side& form;

private:
  struct entry {
    std::uint32_t sequence;
    std::uint32_t decision; // of that sequence
    double amount;
  };

  std::vector<std::uint32_t> row_ends_; // by the other side's sequence
  std::vector<entry> entries_;
  std::vector<std::uint32_t> decision_of_; // by sequence
};

using round_sides = std::array<round_side, 2>;

/// The best moves that have been found for each side, by the least that they get against any answer.
struct best_so_far {
  /// Keeps those chances if they guarantee more.
  void try_out(const round_sides& sides, int side, numbers tried);
  void take_better_of(const best_so_far& other);
  bounds value() const { return bounds{guaranteed[0], -guaranteed[1]}; }
  double gap() const { return -guaranteed[1] - guaranteed[0]; }

  std::array<double, 2> guaranteed{-HUGE_VAL, -HUGE_VAL};
  std::array<numbers, 2> chances;
};

} // namespace dicegame::turns
