// Who acts next in a turn game, or how it has ended. Include <dicegame/game.hpp>.
#pragma once

#include <cstdint>

namespace dicegame {

/// A game's member `seats` says how many may play, and tells the rules how many do. They are counted from 0.
class seat_count {
public:
  constexpr seat_count(int fewest, int most) : fewest_(fewest), most_(most), count_(fewest) {}
  constexpr explicit seat_count(int exactly) : seat_count(exactly, exactly) {}

  constexpr operator int() const { return count_; }
  constexpr int after(int seat) const { return seat + 1 == count_ ? 0 : seat + 1; }

  constexpr int fewest() const { return fewest_; }
  constexpr int most() const { return most_; }
  constexpr void set(int count) { count_ = count; }

private:
  int fewest_;
  int most_;
  int count_;
};

/// Whose eyes a game's `hide` and `guess` look through: a seat, or `no_seat` for a spectator.
class viewer {
public:
  constexpr explicit viewer(int seat) : seat_(seat) {}
  constexpr operator int() const { return seat_; }

private:
  int seat_;
};

/// How a player or a team alone is judged, since it has no one to beat. Winning comes before `fewest_turns`.
/// A game with `payoffs` aims at `most_payoff`, at any number of seats.
enum class aim { to_win, most_points, fewest_turns, most_payoff };

/// What a game's `next` returns. The functions below make one.
struct step {
  enum class kind : std::uint32_t { choice, dice, won, shared, by_points, secret_choice, secret_dice };

  kind what = kind::shared;
  int who = 0; // a seat, or a bit for each seat that shares the win

  constexpr bool is_over() const { return what > kind::dice && !is_secret(); }
  constexpr bool is_secret() const { return what > kind::by_points; }
};

constexpr step choice_of(int seat) {
  return {step::kind::choice, seat};
}

constexpr step throw_of(int seat) {
  return {step::kind::dice, seat};
}

// The other seats learn only that these two were made. The game needs a `hide`.

constexpr step secret_choice_of(int seat) {
  return {step::kind::secret_choice, seat};
}

constexpr step secret_throw_of(int seat) {
  return {step::kind::secret_dice, seat};
}

constexpr step won_by(int seat) {
  return {step::kind::won, seat};
}

/// The seats with the highest `score(seat)` share the win.
constexpr step won_by_highest(int seats, auto score) {
  int winners = 1;
  for (int seat = 1, best = 0; seat < seats; ++seat) {
    if (score(seat) < score(best)) continue;
    winners = (score(best) < score(seat) ? 0 : winners) | 1 << seat;
    best = seat;
  }
  return {step::kind::shared, winners};
}

/// The seats with the most points, as given to `score` in `play` and `roll`, share the win.
constexpr step won_on_points() {
  return {step::kind::by_points};
}

constexpr step won_by_no_one() {
  return {step::kind::shared};
}

} // namespace dicegame
