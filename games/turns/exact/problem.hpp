// What the solver of turn games is given, and what it gives back. docs/exact-odds.md has the method.
#pragma once

#include "games/turns/exact/state_set.hpp"
#include "games/turns/position.hpp"

#include <dicegame/error.hpp>

#include <optional>

namespace dicegame::turns {

/// The lower and the upper bound of a value.
using bounds = double __attribute__((vector_size(2 * sizeof(double))));

inline double middle(bounds both) {
  return (both[0] + both[1]) / 2;
}

/// What is expected from a position on.
struct figure {
  enum class kind { wins, no_winner, points, turns };

  kind what;
  int seat = 0;
  double worth_of_no_winner = 0; // among the wins

  double at_ending(std::uint16_t winners) const;
};

/// How a seat picks its moves.
enum class conduct : std::uint8_t { at_random, maximises, minimises, is_asked };

struct problem {
  table_rules rules;
  std::vector<conduct> seats = {};
  std::vector<figure> figures = {}; // the first is the one that is maximised or minimised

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
};

struct solution {
  state_set kept;
  std::vector<double> values;   // the first figure, at each kept position
  std::vector<bounds> at_start; // each figure

  std::size_t bytes() const { return kept.bytes() + values.size() * sizeof(double); }
};

/// Throws bad_input with the reason if the game is too large, or might never end.
solution solve(const problem& given);

[[noreturn]] void refuse_as_too_large(const problem& given, std::uint64_t positions);

} // namespace dicegame::turns
