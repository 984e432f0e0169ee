#include <dicegame/strategy.hpp>

int best_of_two(dicegame::race::attempt& race) {
  const int first = race.dice.roll(race.sides);
  return first == race.target ? first : race.dice.roll(race.sides);
}

DICEGAME_PLUGIN(players) {
  players.add_race_strategy("best-of-two", "throws twice and shows the better die", &best_of_two);
}
