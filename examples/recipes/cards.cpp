// A deck of cards: turn them over until you like. Each red one pays a chip, and each black one costs a chip.
#include <dicegame/game.hpp>

struct cards {
  dicegame::seat_count seats{1};

  enum class move : std::uint8_t { none, draw, stop };

  struct state {
    std::uint8_t red; // left in the deck
    std::uint8_t black;
    move chosen;
  };

  state start() const { return {26, 26, move::none}; }

  dicegame::step next(const state& at) const {
    if (at.chosen == move::stop || at.red + at.black == 0)
      return at.black > at.red ? dicegame::won_by(0) : dicegame::won_by_no_one();
    return at.chosen == move::draw ? dicegame::throw_of(0) : dicegame::choice_of(0);
  }

  void roll(state& at, auto& dice) const {
    const int colour = dice.pick({{"red", at.red}, {"black", at.black}});
    --(colour == 0 ? at.red : at.black);
    at.chosen = move::none;
  }

  void moves(const state& /*at*/, auto& offer) const {
    offer(move::draw);
    offer(move::stop);
  }

  void play(state& at, move chosen) const { at.chosen = chosen; }
  void payoffs(const state& at, dicegame::payoff_list& pay) const { pay(0, at.black - at.red); }

  std::string name(move chosen) const { return chosen == move::draw ? "draw" : "stop"; }

  void show(const state& at, auto& field) const {
    field("red", at.red);
    field("black", at.black);
  }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("cards", "draw from a deck while red pays and black costs", cards{});
}
