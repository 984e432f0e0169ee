#include <dicegame/actor.hpp>

using namespace dicegame;

caf::behavior racer(caf::event_based_actor* self, const seat& me) {
  return {[self, &me](const race::target& target) {
    dice die = me.dice_for(target.game);
    int face = 0;
    do {
      face = die.roll(target.sides);
      self->send(me.referee, race::roll{target.game, face});
    } while (face != target.face);
  }};
}

DICEGAME_PLUGIN(players) {
  players.add_race_actor("racer", "throws a fair die", &racer, {.pure = true});
}
