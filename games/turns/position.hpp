// One position of a turn game, for the code that looks at games singly: the narration, the audit and
// programs.
#pragma once

#include "games/turns/notes.hpp"
#include "games/turns/rules.hpp"

namespace dicegame::turns {

using seat_numbers = std::array<int, limits::turn_game_seats>;

/// Where each game of a table starts: at the rules' own `start`, or after the steps of a history.
struct opening {
  std::vector<std::byte> state;
  std::vector<int> points;
  std::vector<detail::scoring> scorings = {};
  note_sums notes = {};
  detail::turn_lane lane = {}; // its `dice` are added to each game's own
};

/// A game's rules for one table.
struct table_rules {
  std::shared_ptr<const detail::turn_game_entry> code;
  std::shared_ptr<const detail::turn_game> game;
  std::size_t seats = 0;
  team_sheet teams = {};
  std::shared_ptr<const opening> resumed = {};

  std::size_t scored_seats() const { return code->scores_points ? seats : 0; }
  std::size_t team_count() const { return teams.count_at(seats); }
  aim judged_by() const { return aim_of_table(team_count(), code->alone, code->has_payoffs); }

  // These throw what the rules throw.

  opening start() const;
  detail::state_facts facts_of(const std::byte* state) const;
  /// The seats that have won a game which is over, given those that the rules named without regard to teams.
  unsigned winners(const std::byte* state, unsigned named, const int* points) const {
    return teams.has_partners() ? winning_teams(state, named, points) : named;
  }
  seat_numbers payoffs(const std::byte* state) const;
  note_sums notes(const std::byte* before, const std::byte* after) const;

  std::vector<std::byte> view(const std::byte* state, int seat) const;
  /// A table of what `show` names.
  value fields(const std::byte* state) const;
  /// The bytes of each legal move.
  std::vector<std::byte> moves(const std::byte* state) const;
  /// The same, with a check that they follow from what the mover sees.
  std::vector<std::byte> moves_of(int mover, const std::byte* state) const;
  /// Throws broken_rule unless a human could type each name, and tell it from the others.
  std::vector<std::string> names(std::span<const std::byte> moves) const;

  /// About a position of no game in particular, in which no one has any points.
  void add_question(detail::turn_questions& asked, const std::byte* state, int seat) const;
  std::span<const std::byte> moves(const detail::turn_questions& asked, std::size_t index) const;
  const std::byte* state(const detail::turn_questions& asked, std::size_t index) const;

private:
  unsigned winning_teams(const std::byte* state, unsigned named, const int* points) const;
};

/// By seat, or none in a game without points.
inline std::span<const int> points_in(const detail::turn_questions& asked, std::size_t index) {
  return {asked.points.data() + index * asked.scored_seats, asked.scored_seats};
}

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
