// A strategy is a function from what a player sees to its move. Here is one for Hog, and one for Pig.
//
//   dicegame play hog mine fixed --plugin mine.cpp --games 1e6
//   dicegame play pig mine keep-pace --plugin mine.cpp --games 1e6
#include <dicegame/games/hog.hpp>

// Throws more dice when it is behind. Being const makes it pure, so that it may sit at many tables at once.
struct chaser {
  int usual = 5;

  // Each option is a key of its [[player]] entry.
  void options(dicegame::option_list& list) {
    list.add("usual", usual, "its dice when scores are level", 1, 10);
  }

  int operator()(const dicegame::choice<dicegame::hog>& asked) const {
    const int behind = asked.at.scores[asked.rules.seats.after(asked.seat)] - asked.at.scores[asked.seat];
    return std::clamp(usual + behind / 20, asked.moves.front(), asked.moves.back());
  }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_strategy<dicegame::hog>("hog", "mine", "throws more dice when it is behind", chaser{});

  plugin.add_pig_strategy(
      "mine", "holds at 20, or at 30 when it is behind", [](const dicegame::pig::position& at) {
        const int enough = at.own_score < at.other_score ? 30 : 20;
        return at.turn_total >= enough ? dicegame::pig::move::hold : dicegame::pig::move::roll;
      });
}
