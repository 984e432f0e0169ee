// A bet: one chip on the pass line of craps.
#include <dicegame/game.hpp>

struct craps {
  dicegame::seat_count seats{1};

  struct state {
    int point; // 0 before the first throw
    int chips; // 1 or -1, once the bet is settled
  };

  void payoffs(const state& at, dicegame::payoff_list& pay) const { pay(0, at.chips); }

  state start() const { return {}; }

  dicegame::step next(const state& at) const {
    if (at.chips == 0) return dicegame::throw_of(0);
    return at.chips > 0 ? dicegame::won_by(0) : dicegame::won_by_no_one();
  }

  void roll(state& at, auto& dice) const {
    const int sum = dice.total(2, 6);
    if (at.point != 0)
      at.chips = sum == at.point ? 1 : sum == 7 ? -1 : 0;
    else if (sum == 7 || sum == 11)
      at.chips = 1;
    else if (sum == 2 || sum == 3 || sum == 12)
      at.chips = -1;
    else
      at.point = sum;
  }

  void show(const state& at, auto& field) const { field("point", at.point); }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("craps", "bet one chip on the pass line", craps{});
}
