#include <dicegame/strategy.hpp>

using dicegame::pig::move;

struct cautious {
  int ahead = 18;
  int behind = 24;

  void options(dicegame::option_list& list) {
    list.add("ahead", ahead, "the turn total to hold at when leading");
    list.add("behind", behind, "the turn total to hold at otherwise");
  }

  move operator()(const dicegame::pig::position& at) const {
    return at.turn_total >= (at.own_score > at.other_score ? ahead : behind) ? move::hold : move::roll;
  }
};

DICEGAME_PLUGIN(players) {
  players.add_pig_strategy("cautious", "holds sooner when it leads", cautious{});
}
