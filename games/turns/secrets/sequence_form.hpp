#pragma once

#include "games/turns/secrets/round.hpp"

namespace dicegame::turns {

/// A round of two sides in von Stengel's sequence form. A *sequence* is a side's own moves so far, and is
/// known by the last of them. Sequence 0 is the empty one.
struct sequence_form {
  /// The moves of a side's choices lie end to end in one list.
  struct choice {
    std::uint32_t number; // in the policy
    std::uint32_t first_move;
    std::uint32_t moves;
  };

  /// An information set in which the side chooses. Several share a choice if its view forgets something.
  struct decision {
    std::uint32_t after; // the sequence that leads here
    std::uint32_t first; // the sequence of its first move, which those of the others follow
    std::uint32_t choice;
  };

  struct side {
    std::vector<choice> choices;
    std::vector<decision> decisions; // each comes after those that lead to it
    std::uint32_t sequences = 1;
    std::uint32_t moves = 0;
  };

  /// A way out of the round, with its chance if both sides play their sequence.
  struct way_out {
    std::array<std::uint32_t, 2> sequences;
    std::uint32_t leaf;
    double chance;
  };

  /// `choices` is the policy that the round was explored with.
  sequence_form(const game_round& round, const mixed_policy& choices);

  std::size_t bytes() const;

  std::array<side, 2> sides;
  std::vector<way_out> ways_out;
};

} // namespace dicegame::turns
