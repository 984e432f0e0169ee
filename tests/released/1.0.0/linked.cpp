// A program that uses the whole library of 1.0.0. It stands for users' code, so it must never be edited.
#include <dicegame/dicegame.hpp>
#include <dicegame/error.hpp>
#include <dicegame/testing.hpp>
#include <dicegame/version.hpp>

#include <iostream>

using namespace dicegame;

namespace {

void show(const outcome& played) {
  std::cout << played.seed << ' ' << played.complete << ' ' << played.text().empty() << played.json().front()
            << '\n';
  for (const outcome::match& match : played.matches) {
    std::cout << match.id << ' ' << match.status << ' ' << match.games << ' ' << match.unfinished << '\n';
    for (const outcome::player& each : match.players)
      std::cout << each.name << ' ' << each.wins << ' ' << each.win_rate << ' ' << each.low << ' '
                << each.high << ' ' << each.exact.value_or(-1) << ' ' << each.fault.value_or("fine") << '\n';
  }
}

} // namespace

int main(int count, char** words) {
  registry mine;
  mine.add_pig_strategy("bold", "holds at 30", [](const pig::position& at) {
    return at.turn_total >= 30 ? pig::move::hold : pig::move::roll;
  });
  mine.add_pig_strategy("broken", "throws",
                        [](const pig::position&) -> pig::move { throw std::runtime_error{"bug"}; });
  if (count > 2) serve(words[2], mine, std::nullopt);

  scenario table = scenario::of("pig");
  table.add_player("Mine", "bold").add_player("Rival", "hold-at").set("games", "1e4").set("seed", "2026");
  show(run(table, mine, run_options{.threads = 1, .exact = true, .nodes = {}, .tls = {}}));
  show(odds(table, mine));
  show(run(table.set("player.Mine.strategy", "broken"), mine));
  show(run(scenario::load(words[1])));
  try {
    run(scenario::parse("games = 0"));
  } catch (const bad_input&) {
    std::cout << "refused by " << DICEGAME_VERSION[0] << '\n';
  }

  testing::seated_player bold{mine, "pig", "bold"};
  std::cout << (bold.move_at(30, 0, 0) == pig::move::hold) << '\n';
  bold.end_game(true);
  std::cout << testing::seated_player{mine, "race", "fair", "pace = 2"}.throws_for(4).size() << '\n';
  try {
    testing::seated_player{mine, "pig", "broken"}.move_at(0, 0, 0);
  } catch (const run_failure&) {
    std::cout << "forfeited\n";
  }
}
