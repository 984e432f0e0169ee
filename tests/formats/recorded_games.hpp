// Whole games, played by the rules and kept both as a record and as narration.
#pragma once

#include "formats/narration.hpp"
#include "formats/stored/record.hpp"
#include "games/pig/batch.hpp"
#include "games/race/die.hpp"
#include "games/race/running_order.hpp"
#include "tests/games/made_up_results.hpp"

namespace dicegame::formats {

struct kept_game {
  kept_game(const match& game, std::uint64_t number)
      : voice{game.rules, {}}, record(record_header({.scenario_text = "seed = 2026\n", .seed = game.seed},
                                                    game, number, "dicegame run")) {
    for (const player& seated : game.players) voice.names.push_back(seated.name);
  }

  void keep(const game_event& event) {
    record += record_line(event);
    narration += voice.tell(event);
  }

  narrator voice;
  std::string record;
  std::string narration;
};

/// The players take turns to throw, which in arrival order is also the order that counts.
inline kept_game play_race(const match& game, std::uint64_t number = 0) {
  const auto& rules = std::get<race::rules>(game.rules);
  const int seats = static_cast<int>(game.players.size());
  kept_game kept{game, number};
  std::vector<double> paces;
  std::vector<dice> sources;
  for (int seat = 0; seat < seats; ++seat) {
    paces.push_back(game.players[seat].plays->pace);
    sources.emplace_back(derived_key(game.seed, key_use::player, seat), number);
  }
  race::running_order order{rules, game.seed, number, paces};
  const int target = order.opening().target;
  kept.keep(race::event{order.opening()});
  for (int seat = 0; seat < seats; ++seat)
    kept.record += record_line(traced_message{.to = seat, .text = "the target is " + std::to_string(target)});
  for (int seat = 0; !order.finished(); seat = (seat + 1) % seats) {
    const int face = race::die{rules.sides, game.players[seat].plays->weights}.roll(sources[seat]);
    if (!order.accept(seat, face)) continue;
    kept.record += record_line(
        traced_message{.from = seat, .text = "threw a " + std::to_string(face), .hit = face == target});
    while (const auto next = order.next()) kept.keep(race::event{*next});
  }
  kept.keep(race::event{order.result()});
  return kept;
}

/// Everyone holds at `threshold`, and a human mistypes before each hold.
inline kept_game play_pig(const match& game, std::uint64_t number = 0, int threshold = 20) {
  const auto& rules = std::get<pig::rules>(game.rules);
  kept_game kept{game, number};
  std::uint32_t humans = 0;
  for (std::size_t i = 0; i < game.players.size(); ++i)
    if (game.players[i].plays->is(detail::form::human)) humans |= 1U << i;
  pig::batch table{rules,
                   {.seats = game.players.size(),
                    .order = game.order,
                    .seed = game.seed,
                    .humans = humans,
                    .lists_endings = true}};
  for (table.start({number, 1}); !table.done();) {
    const pig::position at = table.games()->at(0, rules);
    const bool holds = at.turn_total >= threshold || at.own_score + at.turn_total >= rules.goal;
    pig::moved move = table.step_alone(holds ? pig::move::hold : pig::move::roll);
    if ((humans >> move.player & 1) != 0)
      move.human.typed = holds ? std::vector<std::string>{"x", "H"} : std::vector<std::string>{"r"};
    kept.keep(pig::event{move});
  }
  kept.keep(pig::event{pig::ended{table.take_endings().front().winner}});
  return kept;
}

} // namespace dicegame::formats
