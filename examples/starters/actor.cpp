// A player that is a CAF actor. It plays Hog, and tries another number of dice after each game that it loses.
//
//   dicegame play hog restless fixed --plugin mine.cpp --games 1e4
//
// To try it under many orders of its messages, save these lines as mine.toml:
//
//   plugins = ["mine.cpp"]
//   game.kind = "hog"
//   player = [{strategy = "restless"}, {strategy = "fixed"}]
//
// and run `dicegame check mine.toml --players`. That finds forfeits and deadlocks. To find races too, make
// the answers depend on the question alone, and register the actor below with `{.pure = true}`.
#include <dicegame/game_actor.hpp>
#include <dicegame/games/hog.hpp>

// Each match gets a fresh copy, which lives as long as the actor.
struct restless {
  std::size_t losses = 0;

  caf::behavior operator()(caf::event_based_actor* /*self*/, const dicegame::seat& /*seat*/) {
    return {[this](const dicegame::turns::question& asked) {
              const dicegame::choice<dicegame::hog> shown = asked.in<dicegame::hog>();
              return dicegame::turns::answer{asked.game, losses % shown.moves.size()};
            },
            [this](const dicegame::ending& end) { losses += end.won ? 0 : 1; }};
  }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_actor<dicegame::hog>("hog", "restless", "changes its dice after each loss", restless{},
                                  {.endings = true});
}
