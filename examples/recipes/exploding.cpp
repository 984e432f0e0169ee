// Exploding dice: throw three, and throw each 6 again for more.
#include <dicegame/game.hpp>

struct exploding {
  dicegame::seat_count seats{1};

  struct state {
    int dice; // that are still to be thrown
  };

  state start() const { return {3}; }

  dicegame::step next(const state& at) const {
    return at.dice > 0 ? dicegame::throw_of(0) : dicegame::won_on_points();
  }

  void roll(state& at, auto& dice, auto& score) const {
    const dicegame::pool thrown = dice.pool(at.dice, 6);
    score(0, thrown.sum());
    at.dice = thrown.count(6);
  }

  void show(const state& at, auto& field) const { field("dice", at.dice); }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("exploding", "throw three dice, and each 6 again", exploding{});
}
