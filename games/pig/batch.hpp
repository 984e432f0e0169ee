#pragma once

#include "games/pig/events.hpp"
#include "games/pig/kernels.hpp"
#include "games/tally.hpp"

#include <memory>
#include <span>

namespace dicegame::pig {

/// Plays a range of games, many at a time, one decision in each at every step. A game keeps its lane from
/// start to end, and the lane takes the next game when the current block of dice is used up.
class batch {
public:
  struct setup {
    std::size_t seats = 2;
    seating order = seating::fixed;
    std::uint64_t seed = 0;
    std::size_t lanes = 1;
    std::uint32_t humans = 0; // a bit for each human player; they need a batch of one
    bool lists_endings = false;
  };

  /// `game` must outlive the batch.
  batch(const rules& game, const setup& table);

  void start(game_range range);
  bool done() const { return games_->size == 0; }

  /// Shared with the players, not copied. The batch changes it in place only if they have all let go of it.
  std::shared_ptr<const positions> games() const { return games_; }

  /// Takes each player's answers, a column of padded(games()->size) for each.
  void step(std::span<const move* const> moves);

  /// The step of a batch of one, and what happened in it.
  moved step_alone(move answer);

  std::vector<ended_game> take_endings() { return std::exchange(endings_, {}); }
  tally take_tally() { return scorer_.take(); }

  static std::size_t bytes_per_lane(std::size_t seats) { return 48 + 3 * seats; }

private:
  struct lanes;

  void play(std::span<const move* const> moves);
  void finish_step();
  void own_games();
  void abandon_overlong_games();
  void widen_turns();
  void replace_ended_games();
  template <std::size_t FixedSeats>
  void replace_ended_games_at();
  void deal(const lanes& all, std::size_t lane, std::size_t seats);
  void remove(std::size_t lane);
  std::size_t outcome_rolled() const;

  const rules& rules_;
  setup setup_;
  weighted_die die_;
  std::uint32_t decision_cap_;
  position opening_;
  std::shared_ptr<positions> games_;
  hidden_columns hidden_;
  column<std::uint32_t> earlier_turns_;
  lane_list ended_;
  game_range waiting_;
  std::uint32_t oldest_step_ = 0; // no game in play began before it
  scorer scorer_;
  std::vector<ended_game> endings_;
};

} // namespace dicegame::pig
