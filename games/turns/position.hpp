// One position of a turn game, for the code that looks at games singly: the narration, the audit and
// programs.
#pragma once

#include "games/turns/rules.hpp"

namespace dicegame::turns {

/// A game's rules for one table.
struct table_rules {
  std::shared_ptr<const detail::turn_game_entry> code;
  std::shared_ptr<const detail::turn_game> game;
  std::size_t seats = 0;

  std::size_t scored_seats() const { return code->scores_points ? seats : 0; }

  // These throw what the rules throw.

  /// A table of what `show` names.
  value fields(const std::byte* state) const;
  /// The bytes of each legal move.
  std::vector<std::byte> moves(const std::byte* state) const;
  /// They must differ, in any spelling.
  std::vector<std::string> names(std::span<const std::byte> moves) const;

  /// About a position of no game in particular, in which no one has any points.
  void add_question(detail::turn_questions& asked, const std::byte* state, int seat) const;
  std::span<const std::byte> moves(const detail::turn_questions& asked, std::size_t index) const;
  const std::byte* state(const detail::turn_questions& asked, std::size_t index) const;
};

/// It has no `game` if the code is not at hand.
table_rules seated(const rules& game, std::size_t seats);

/// A copy of a game in play, on which the rules can be tried.
struct position {
  position(const table_rules& rules, const detail::turn_lanes& table, std::uint32_t lane);

  std::vector<std::byte> state;
  std::vector<int> points;
  detail::random_stream dice;
};

} // namespace dicegame::turns
