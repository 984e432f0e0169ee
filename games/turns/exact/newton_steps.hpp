#pragma once

#include "games/turns/exact/linear_system.hpp"

namespace dicegame::turns {

/// Newton's method for a component's equations v = G(v), where G is the F of component.cpp moved outwards by
/// the margin. Each step x solves x = (G(v) - v) + J x. The *slopes* J are the Jacobian of G: the chances
/// that the best moves lead from each member to each other one.
///
/// All here is tuning. It decides how soon the bounds are found, and has no part in proving them.
class newton_steps {
public:
  /// Without choices the equations are linear, and the slopes never change.
  newton_steps(const block_runner& runner, bool has_choices) : system_(runner), has_choices_(has_choices) {}

  /// Before each step, a sweep sets its constants to G(v) - v, and its slopes if they are wanted.
  linear_system& system() { return system_; }
  bool wants_slopes() const { return wants_slopes_; }

  /// Adds one step to the members' `values`. `residual` is the largest magnitude in G(v) - v, which need not
  /// fall below `goal`. Returns how many sweeps of the linear system it took.
  std::size_t take_step(double residual, double goal, std::span<bounds> values) {
    // A step can overshoot where the best moves change. With no sweeps left, a step is plain value iteration.
    const bool last_step_did_harm = last_residual_ > 0 && residual > last_residual_;
    if (has_choices_ && last_step_did_harm) most_sweeps_ /= 2;
    wants_slopes_ = has_choices_ && gain_if_slopes_are_right * residual > last_residual_;
    last_residual_ = residual;

    const double precision = wants_slopes_ ? precision_while_moves_change : precision_with_right_slopes;
    const std::size_t sweeps = system_.solve(std::max(residual * precision, goal), most_sweeps_);
    for (std::size_t member = 0; member < values.size(); ++member) values[member] += system_.answer(member);
    return sweeps;
  }

private:
  /// A step that divides the residual by less than this has probably changed some best moves.
  static constexpr double gain_if_slopes_are_right = 30;
  // How exactly a step is worked out, as a share of the residual.
  static constexpr double precision_while_moves_change = 1e-2;
  static constexpr double precision_with_right_slopes = 1e-6; // about all that single precision can give
  static constexpr std::size_t most_sweeps_at_first = 256;

  linear_system system_;
  bool has_choices_;
  bool wants_slopes_ = true;
  double last_residual_ = 0;
  std::size_t most_sweeps_ = most_sweeps_at_first;
};

} // namespace dicegame::turns
