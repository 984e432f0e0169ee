// Hog for two teams of two. Partners sit opposite each other, and share a score.
#include <dicegame/game.hpp>

struct doubles {
  dicegame::seat_count seats{4};

  struct state {
    std::array<std::uint8_t, 2> scores;
    std::uint8_t seat;
    std::uint8_t dice; // none until they are chosen
  };

  void teams(dicegame::team_list& team) const {
    for (int seat = 0; seat < seats; ++seat) team(seat, seat % 2);
  }

  state start() const { return {}; }

  dicegame::step next(const state& at) const {
    for (const int seat : {0, 1})
      if (at.scores[seat] >= 50) return dicegame::won_by(seat);
    return at.dice == 0 ? dicegame::choice_of(at.seat) : dicegame::throw_of(at.seat);
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (int count = 1; count <= 6; ++count) offer(count);
  }

  void play(state& at, int count) const { at.dice = count; }

  void roll(state& at, auto& dice) const {
    const dicegame::pool thrown = dice.pool(at.dice, 6);
    if (thrown.count(1) == 0) at.scores[at.seat % 2] += thrown.sum();
    at.dice = 0;
    at.seat = seats.after(at.seat);
  }

  void show(const state& at, auto& field) const { field("scores", at.scores); }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("doubles", "Hog to 50, for two teams of two", doubles{});
}
