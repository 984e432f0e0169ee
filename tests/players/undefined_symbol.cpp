// A plug-in whose author forgot to link one of its files.
#include <dicegame/strategy.hpp>

dicegame::pig::move forgotten(int turn_total);

DICEGAME_PLUGIN(players) {
  players.add_pig_strategy("forgetful", "",
                           [](const dicegame::pig::position& at) { return forgotten(at.turn_total); });
}
