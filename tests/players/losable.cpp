// A solitaire game that aims at fewest turns, and can be lost.
#include <dicegame/game.hpp>

namespace {

/// Over the ice, which breaks on a 1, or along the shore, which takes a 4.
struct crossing {
  dicegame::seat_count seats{1, 1};
  dicegame::aim alone = dicegame::aim::fewest_turns;

  enum class place : int { bank, ice, shore, across, drowned };
  struct state {
    place at;
  };

  state start() const { return {}; }
  dicegame::step next(const state& now) const {
    if (now.at == place::across) return dicegame::won_by(0);
    if (now.at == place::drowned) return dicegame::won_by_no_one();
    return now.at == place::bank ? dicegame::choice_of(0) : dicegame::throw_of(0);
  }
  void moves(const state& /*now*/, auto& offer) const {
    offer(1);
    offer(2);
  }
  void play(state& now, int way) const { now.at = way == 1 ? place::ice : place::shore; }
  void roll(state& now, auto& dice) const {
    const int face = dice.roll(4);
    if (now.at == place::ice)
      now.at = face == 1 ? place::drowned : place::across;
    else
      now.at = face == 4 ? place::across : place::bank;
  }
  void show(const state& now, auto& field) const { field("at", static_cast<int>(now.at)); }
};

} // namespace

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("crossing", "can be lost", crossing{});
  plugin.add_strategy<crossing>("crossing", "ice", "quick", [](const crossing::state& /*now*/) { return 1; });
  plugin.add_strategy<crossing>("crossing", "shore", "safe",
                                [](const crossing::state& /*now*/) { return 2; });
}
