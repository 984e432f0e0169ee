#include <dicegame/dicegame.hpp>

#include <iostream>

int main(int count, char** words) {
  using namespace dicegame;
  registry mine;
  mine.add_pig_strategy("bold", "holds at 30", [](const pig::position& at) {
    return at.turn_total >= 30 ? pig::move::hold : pig::move::roll;
  });
  if (count > 1) serve(words[1], mine); // given HOST:PORT, it is a node that offers "bold"

  scenario table = scenario::of("pig");
  table.add_player("Mine", "bold").add_player("Rival", "hold-at").set("games", "1e6").set("seed", "2026");
  const outcome result = run(table, mine);
  for (const outcome::player& each : result.matches[0].players)
    std::cout << each.name << " wins " << each.win_rate << '\n';
}
