// A program as a user of 1.2.0 could link it, with what the release added to the library.
#include <dicegame/dicegame.hpp>
#include <dicegame/games/cant_stop.hpp>
#include <dicegame/games/hog.hpp>
#include <dicegame/games/liars_dice.hpp>
#include <dicegame/testing.hpp>

#include <iostream>

using namespace dicegame;

namespace {

struct bet {
  seat_count seats{1};

  struct state {
    std::uint8_t face;
  };

  state start() const { return {}; }
  step next(const state& at) const { return at.face == 0 ? throw_of(0) : won_by(0); }
  void roll(state& at, auto& dice) const { at.face = dice.roll(6); }
  void payoffs(const state& at, payoff_list& pay) const { pay(0, at.face - 3); }
  void show(const state& at, auto& field) const { field("face", at.face); }
};

} // namespace

int main() {
  registry mine;
  mine.add_game("bet", "The face, less three.", bet{});
  mine.add_strategy<cant_stop>("cant-stop", "first", "makes the first move",
                               [](const choice<cant_stop>& asked) { return asked.moves.front(); });
  mine.add_strategy<liars_dice>("liars-dice", "first", "makes the first move",
                                [](const choice<liars_dice>& asked) { return asked.moves.front(); });

  const auto first_player_in = [&](scenario table) {
    return run(table.set("games", "20").set("seed", "2026"), mine).matches.front().players.front();
  };
  std::cout << first_player_in(scenario::of("bet").add_player("Ann", "random")).mean_payoff.value_or(99)
            << '\n';
  for (const char* kind : {"cant-stop", "liars-dice"})
    std::cout
        << first_player_in(scenario::of(kind).add_player("Ann", "first").add_player("Bob", "random")).wins
        << '\n';

  const testing::table_options table{.schedule = 7, .seats = 3, .rules = "goal = 50"};
  std::cout << testing::seated_player{mine, "hog", "fixed", "dice = 2", table}.move_in<hog>({}) << '\n';
}
