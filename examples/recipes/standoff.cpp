// A duel of simultaneous choices. Both players choose in secret, and then a throw settles what they chose.
#include <dicegame/game.hpp>

struct standoff {
  dicegame::seat_count seats{2};

  enum class move : std::uint8_t { none, load, duck, shoot };

  struct state {
    std::array<std::uint8_t, 2> bullets;
    std::array<move, 2> chosen;
    std::array<bool, 2> is_hit;
    std::uint8_t choices_made;
  };

  dicegame::step next(const state& at) const {
    if (at.is_hit[0] || at.is_hit[1])
      return dicegame::won_by_highest(2, [&](int seat) { return !at.is_hit[seat]; });
    return at.choices_made < 2 ? dicegame::secret_choice_of(at.choices_made) : dicegame::throw_of(0);
  }

  void hide(state& at, dicegame::viewer seat) const {
    for (const int other : {0, 1})
      if (other != seat) at.chosen[other] = move::none;
  }

  void guess(state& at, dicegame::viewer seat, auto& dice) const {
    if (seat == 1) at.chosen[0] = static_cast<move>(dice.roll(at.bullets[0] > 0 ? 3 : 2));
  }

  state start() const { return {}; }
  bool starts_turn(const state& at) const { return at.choices_made == 0; }

  void moves(const state& at, auto& offer) const {
    offer(move::load);
    offer(move::duck);
    if (at.bullets[at.choices_made] > 0) offer(move::shoot);
  }

  void play(state& at, move chosen) const { at.chosen[at.choices_made++] = chosen; }

  // A gun holds two bullets. A shot hits on a 2 or more, but one who ducks only on a 6.
  void roll(state& at, auto& dice) const {
    dice.say("It is ", name(at.chosen[0]), " against ", name(at.chosen[1]), '.');
    for (const int seat : {0, 1}) {
      if (at.chosen[seat] == move::load && at.bullets[seat] < 2) ++at.bullets[seat];
      if (at.chosen[seat] != move::shoot) continue;
      --at.bullets[seat];
      at.is_hit[1 - seat] = dice.roll(6) >= (at.chosen[1 - seat] == move::duck ? 6 : 2);
    }
    at.chosen = {};
    at.choices_made = 0;
  }

  void show(const state& at, auto& field) const { field("bullets", at.bullets); }
  const char* name(move chosen) const {
    return chosen == move::load ? "load" : chosen == move::duck ? "duck" : "shoot";
  }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("standoff", "load, duck or shoot, both at once", standoff{});
  plugin.add_strategy<standoff>(
      "standoff", "eager", "shoots whenever it can", [](const dicegame::choice<standoff>& asked) {
        return asked.at.bullets[asked.seat] > 0 ? standoff::move::shoot : standoff::move::load;
      });
}
