// A game and its players, as a user wrote them against 1.1.0.
#include "voyage.hpp"

namespace {

struct angler {
  int until = 5;

  void options(dicegame::option_list& list) { list.add("until", until, "it sails from here on", 0, 50); }

  voyage::move operator()(const voyage::state& at) const {
    return at.ships[at.seat] < until ? voyage::move::fish : voyage::move::sail;
  }
};

} // namespace

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("voyage", "fish on the way to the port", voyage{});
  plugin.add_strategy<voyage>("voyage", "angler", "fishes first", angler{});
  plugin.add_strategy<voyage>(
      "voyage", "leader", "sails while it is ahead", [](const dicegame::choice<voyage>& shown) {
        const bool is_ahead = shown.points[shown.seat] > shown.points[shown.rules.seats.after(shown.seat)];
        return shown.best_by([&](voyage::move each) { return (each == voyage::move::sail) == is_ahead; });
      });
  plugin.add_strategy<voyage>("voyage", "restless", "keeps state",
                              [asked = 0](const voyage::state& /*at*/) mutable {
                                return ++asked % 3 == 0 ? voyage::move::sail : voyage::move::fish;
                              });
}
