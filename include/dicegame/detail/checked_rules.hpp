// One call into a game's rules each, with the checks and the defaults for members that it leaves out.
#pragma once

#include <dicegame/detail/rules_shape.hpp>

namespace dicegame::detail {

template <class T, class Byte>
auto& bytes_as(Byte* bytes, std::size_t index = 0) {
  return reinterpret_cast<std::conditional_t<std::is_const_v<Byte>, const T, T>*>(bytes)[index];
}

template <class Game>
constexpr aim aim_of(const Game& game) {
  if constexpr (has_aim<Game>) return game.alone;
  return scores_points<Game> ? aim::most_points : aim::to_win;
}

template <class Game>
struct checked_rules {
  using state = state_of<Game>;
  using move = move_of<Game>;

  // A copy keeps the options in registers, since no write to a state can change it.
  std::conditional_t<std::is_trivially_copyable_v<Game> && sizeof(Game) <= 64, const Game, const Game&> game;

  std::size_t scored_seats() const { return scores_points<Game> ? game.seats : 0; }

  step next(const state& at) const {
    const step now = game.next(at);
    if (now.what <= step::kind::won) require_seat(now.who, game.seats);
    return now;
  }

  std::size_t moves(const state& at, move* listed) const {
    move_collector<move> offer{listed};
    if constexpr (has_moves<Game>) game.moves(at, offer);
    if (offer.count == 0) blame_rules("gave a seat the choice, and offered it no move");
    return offer.count;
  }

  void play(state& at, const move& chosen, auto& score) const {
    if constexpr (has_play<Game, score_keeper>)
      game.play(at, chosen, score);
    else if constexpr (has_play<Game>)
      game.play(at, chosen);
  }

  void roll(state& at, auto& dice, auto& score) const {
    if constexpr (has_roll<Game, score_keeper>)
      game.roll(at, dice, score);
    else
      game.roll(at, dice);
  }

  bool starts_turn(const state& at, step now, int last_seat) const {
    if constexpr (has_turns<Game>) return (last_seat < 0) | game.starts_turn(at);
    return (now.who != last_seat) | (game.seats == 1 && now.what == step::kind::dice);
  }

  /// A bit for each seat.
  int winners(step end, const int* points) const {
    if (end.what == step::kind::won) return 1 << end.who;
    if (end.what == step::kind::shared) {
      if (end.who != 0) require_seat(std::bit_width(static_cast<unsigned>(end.who)) - 1, game.seats);
      return end.who;
    }
    if (!scores_points<Game>)
      blame_rules("ended a game on points, but neither `play` nor `roll` takes a `score`");
    return won_by_highest(game.seats, [points](int seat) { return points[seat]; }).who;
  }

  /// Counts the step that comes `now`, or else notes how the game has ended.
  bool goes_on(turn_lane& lane, const state& at, step now, const int* points,
               std::uint32_t most_steps) const {
    if (now.is_over() || lane.steps >= most_steps) [[unlikely]] {
      lane.is_unfinished = !now.is_over();
      lane.winners = now.is_over() ? winners(now, points) : 0;
      return false;
    }
    ++lane.steps;
    lane.turns += starts_turn(at, now, lane.seat);
    lane.seat = now.who;
    return true;
  }
};

} // namespace dicegame::detail
