// A player that is a CAF actor. It plays Hog, and tries another number of dice after each game that it loses.
//
//   dicegame play hog restless fixed --plugin mine.cpp --games 1e4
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
