// A game with secrets falls into *rounds*. One starts at a position that the solved seats cannot confuse with
// any other, and lasts until the next such positions, so its value does not depend on what came before.
//
// What a seat can confuse goes by its *information set*: all that it has been told since the round began,
// which may be more than its view still says. Bounds that are found with these hold against a player who
// remembers everything.
#pragma once

#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// A *side* is one of the one or two seats whose moves the solver picks, in the order of their seats.
struct game_round {
  static constexpr int no_side = -1;

  /// A state, with what each side knows there.
  struct position {
    std::array<std::uint32_t, 2> info_sets{}; // by side; each has a higher number than those that lead to it
    double reach = 0;                         // its chance, if the sides make the moves that lead here
    int chooser = no_side;                    // the side that has two moves or more
    std::uint32_t choice = 0;                 // of that side, in the policy that the round was explored with
  };

  struct edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0; // a position, or else a leaf: an ending or one of `next_rounds`
    double chance = 1;    // which it is for the move of a side
    int points = 0;
    detail::move_index move = 0;
    bool is_to_leaf = false;
    bool starts_turn = false;
  };

  state_set next_rounds;              // the state in which each starts
  std::vector<position> positions{1}; // the first is its start
  std::vector<edge> edges = {};       // in the order of their `from`, which is before their `to`
  std::array<std::uint32_t, 2> info_set_counts{1, 1};
  std::uint32_t roundings = 0; // the most that can lie in a `reach`
};

/// The problem's `most_work` has run out.
struct too_much_work : bad_input {
  explicit too_much_work(std::uint64_t most_steps)
      : bad_input("the game has more than " + grouped(most_steps) + " steps to explore") {}
};

/// What is left for one round of the problem's `most_work` and `most_bytes`.
struct round_budget {
  std::optional<std::uint64_t> steps;
  std::size_t bytes;
};

/// Adds the sides' choices to `choices`. `worker` is passed on to the problem's `run_rules`. Throws bad_input
/// if the round is too large.
game_round explore_round(const problem& given, const word* start, mixed_policy& choices, round_budget budget,
                         int worker = 0);

} // namespace dicegame::turns
