#pragma once

#include "games/match.hpp"
#include "games/turns/move_counter.hpp"

namespace dicegame::turns {

/// Makes a tally of the games that end in a batch's lanes.
class game_counter {
public:
  /// All that it is given must outlive it.
  game_counter(const table_rules& rules, listing listed, std::size_t lanes);

  /// The games to come, which are all that `take` will cover.
  void start(game_range games);
  /// Counts the game that has ended in that lane, fills in its `ending`, and leaves the lane's notes at 0.
  /// Throws what the rules throw.
  void count(const detail::turn_lanes& table, std::uint32_t lane, ended_game& ending);
  tally take();

  note_sheet notes;                  // of the games in play
  std::optional<move_counter> moves; // if they are listed

private:
  /// One measure. These join the tally when it is taken, so that no game has to look them up by name.
  struct column {
    distribution numbers = {};
    std::vector<int> by_game = {}; // if games are listed

    // For a note.
    std::uint64_t games = 0;
    occurrence not_zero = {};
  };

  void add(column& counted, int number);
  void add_note(column& counted, int number, int parts_won);
  void count_winners(unsigned winners, ended_game& ending);
  void count_several_winners(unsigned winners, ended_game& ending);
  void count_points(const int* by_seat);
  void count_payoffs(const seat_numbers& by_seat);
  void count_notes(std::uint32_t lane, bool is_finished);
  void move_into(tally& counted, const measure& measured, column& from) const;

  std::size_t player_in(std::size_t seat) const {
    return seat + first_player_ - (seat + first_player_ < rules_.seats ? 0 : rules_.seats);
  }

  const table_rules& rules_;
  bool lists_games_;
  bool has_team_points_;
  game_range games_;
  tally counts_;
  column lengths_{distribution::of_lengths()};
  column team_points_;
  std::vector<column> points_;             // by player
  std::vector<column> payoffs_;            // by player
  std::vector<column> seat_payoffs_;       // by seat
  std::vector<std::vector<column>> noted_; // by the columns of `notes`, and then by player

  // Of the game that is being counted.
  std::size_t row_ = 0;
  std::size_t first_player_ = 0;
  seat_numbers win_parts_{}; // by player
};

} // namespace dicegame::turns
