// What the solver of turn games is given, and what it gives back. docs/exact-odds.md has the method.
#pragma once

#include "games/turns/exact/state_set.hpp"
#include "games/turns/position.hpp"

#include <dicegame/error.hpp>

#include <algorithm>
#include <optional>

namespace dicegame::turns {

/// The lower and the upper bound of a value.
using bounds = double __attribute__((vector_size(2 * sizeof(double))));

inline double middle(bounds both) {
  return (both[0] + both[1]) / 2;
}

/// What is expected from a position on.
struct objective {
  /// `endless` is the chance that the game never ends, and `steps` counts its moves and throws.
  enum class kind { wins, no_winner, endless, points, turns, steps };

  /// In place of an ending's winners. To any other objective than `endless`, it is a game that no one wins.
  static constexpr std::uint16_t never_ends = 1U << 15;

  kind what;
  int seat = 0;
  double worth_of_no_winner = 0; // among the wins

  double at_ending(std::uint16_t winners) const;
  bool is_chance() const { return what == kind::wins || what == kind::no_winner || what == kind::endless; }
};

/// How a seat picks its moves.
enum class policy : std::uint8_t { at_random, maximises, minimises, is_asked };

struct problem {
  table_rules rules;
  std::vector<policy> seats = {};
  std::vector<objective> objectives = {}; // the first is the one that is maximised or minimised

  /// For the seats that are asked. Called on any thread.
  std::function<std::vector<detail::move_index>(int seat, std::shared_ptr<const detail::turn_questions>)>
      ask = {};
  /// Makes one worker's calls into the rules.
  std::function<void(int worker, const std::function<void(detail::rules_progress&)>&)> run_rules =
      [](int /*worker*/, const auto& work) {
        detail::rules_progress unwatched;
        work(unwatched);
      };

  int threads = 1;
  std::size_t most_bytes = 0;
  std::optional<std::uint64_t> most_work =
      {}; // as calls into the rules, for a solve that is only nice to have

  /// Whether the solver picks the moves of any seat.
  bool has_solved_seat() const {
    return std::ranges::any_of(
        seats, [](policy seat) { return seat == policy::maximises || seat == policy::minimises; });
  }
};

/// Value iteration is tried first. Policy iteration is slower, and takes over where one objective cannot
/// decide the moves: if a loop can hold the game up for ever, or if a player who aims for fewest turns can
/// lose.
enum class method { value_iteration, policy_iteration };

/// What the moves are chosen for. Each objective decides among the moves that those before it leave tied.
std::vector<objective> ranked_objectives(const problem& given, method used);

struct solution {
  state_set kept;
  std::vector<double> values;   // for each kept position in turn, each objective
  std::vector<bounds> at_start; // each objective
  method used = method::value_iteration;

  std::size_t bytes() const { return kept.bytes() + values.size() * sizeof(double); }
};

/// Throws bad_input with the reason if the game is too large, or might never end as these seats play it.
solution solve(const problem& given);

[[noreturn]] void refuse_as_too_large(const problem& given, std::uint64_t positions);

} // namespace dicegame::turns
