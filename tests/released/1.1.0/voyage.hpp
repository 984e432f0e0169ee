// A game with every member that 1.1.0 knows. Each seat sails for the port, and scores what it fishes.
#pragma once

#include <dicegame/game.hpp>

#ifndef FISH_DICE
#define FISH_DICE 2
#endif

struct voyage {
  enum class weather { calm, rough };

  dicegame::seat_count seats{1, 3};
  dicegame::aim alone = dicegame::aim::most_points;
  int port = 8;
  weather sea = weather::calm;
  std::vector<int> reefs = {3};

  void options(dicegame::option_list& list) {
    list.add("port", port, "how far it is", 2, 50);
    list.add_choice("sea", sea, "a rough one has more storms", {"calm", "rough"});
    list.add("reefs", reefs, "a ship that stops on one loses a point", 1, 50);
  }

  enum class move : std::uint8_t { none, sail, fish };

  struct state {
    std::array<std::uint8_t, 3> ships;
    std::uint8_t seat;
    move chosen;
  };

  state start() const { return {}; }
  bool starts_turn(const state& at) const { return at.chosen == move::none; }

  dicegame::step next(const state& at) const {
    if (at.ships[at.seat] >= port) return dicegame::won_on_points();
    return at.chosen == move::none ? dicegame::choice_of(at.seat) : dicegame::throw_of(at.seat);
  }

  void moves(const state& /*at*/, auto& offer) const {
    offer(move::sail);
    offer(move::fish);
  }

  void play(state& at, move chosen) const { at.chosen = chosen; }

  void roll(state& at, auto& dice, auto& score) const {
    const bool is_storm = dice.pick({{"fair", 5}, {"storm", sea == weather::rough ? 3 : 1}}) == 1;
    if (is_storm) dice.say("A storm blows seat ", at.seat + 1, " along.");
    if (!is_storm && at.chosen == move::fish) score(at.seat, dice.pool(FISH_DICE, 3).sum() - 3, "fish");
    at.ships[at.seat] += is_storm || at.chosen == move::sail ? dice.roll(4) : 1;
    if (std::ranges::count(reefs, at.ships[at.seat]) > 0) score(at.seat, -1, "reef");
    at.chosen = move::none;
    if (at.ships[at.seat] < port) at.seat = seats.after(at.seat);
  }

  void show(const state& at, auto& field) const { field("ships", at.ships, seats); }
  std::string name(move chosen) const { return chosen == move::sail ? "sail" : "fish"; }

  void draw(const state& at, dicegame::drawing& out) const {
    for (int seat = 0; seat < seats; ++seat)
      out << out.name(seat) << "\t" << at.ships[seat] << "\t" << out.points(seat, "fish") << "\n";
  }
};
