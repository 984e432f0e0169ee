// A cooperative game: pick all the fruit before the raven has come six times.
#include <dicegame/game.hpp>

struct orchard {
  dicegame::seat_count seats{1, 4};

  struct state {
    std::array<std::uint8_t, 4> fruit;
    std::uint8_t ravens;
    std::uint8_t seat;
    bool has_basket;
  };

  void teams(dicegame::team_list& team) const {
    for (int seat = 0; seat < seats; ++seat) team(seat, 0);
  }

  state start() const { return {{4, 4, 4, 4}, 0, 0, false}; }

  dicegame::step next(const state& at) const {
    if (at.ravens == 6) return dicegame::won_by_no_one();
    if (at.fruit == std::array<std::uint8_t, 4>{}) return dicegame::won_by(at.seat);
    return at.has_basket ? dicegame::choice_of(at.seat) : dicegame::throw_of(at.seat);
  }

  void roll(state& at, auto& dice) const {
    const int side = dice.pick({{"apple"}, {"pear"}, {"plum"}, {"cherry"}, {"basket"}, {"raven"}});
    if (side < 4 && at.fruit[side] > 0) --at.fruit[side];
    if (side == 5) ++at.ravens;
    at.has_basket = side == 4;
    if (!at.has_basket) at.seat = seats.after(at.seat);
  }

  void moves(const state& at, auto& offer) const {
    for (int tree = 0; tree < 4; ++tree)
      if (at.fruit[tree] > 0) offer(tree);
  }

  void play(state& at, int tree) const {
    --at.fruit[tree];
    at.has_basket = false;
    at.seat = seats.after(at.seat);
  }

  void show(const state& at, auto& field) const {
    field("fruit", at.fruit);
    field("ravens", at.ravens);
  }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("orchard", "pick all the fruit together, before the raven gets there", orchard{});
}
