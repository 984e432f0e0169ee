// The turn games that come with dicegame. They register just as users' do.
#include "games/turns/rules.hpp"

#include <dicegame/games/cant_stop.hpp>
#include <dicegame/games/farkle.hpp>
#include <dicegame/games/hog.hpp>
#include <dicegame/games/liars_dice.hpp>
#include <dicegame/games/shut_the_box.hpp>
#include <dicegame/games/snakes_and_ladders.hpp>
#include <dicegame/games/ur.hpp>
#include <dicegame/games/yahtzee.hpp>

namespace dicegame::turns {

void add_shipped_games(registry& all) {
  all.add_game("hog", "throw as many dice as you dare, since any 1 spoils them all", hog{});
  all.add_strategy<hog>("hog", "fixed", "always throws the same number of dice", hog::fixed{});

  all.add_game("farkle", "set aside dice that score, then bank them or throw the rest", farkle{});
  all.add_strategy<farkle>("farkle", "bank-at", "banks a large enough turn total once few dice are left",
                           farkle::bank_at{});

  all.add_game("yahtzee", "three throws of five dice a turn, and thirteen boxes to fill", yahtzee{});
  all.add_strategy<yahtzee>("yahtzee", "greedy",
                            "keeps the commonest face, and fills the box that gains most", yahtzee::greedy{});

  all.add_game("ur", "race your pieces home along a shared path, by Finkel's rules", ur{});
  all.add_strategy<ur>("ur", "greedy", "captures, takes a rosette, or else moves its leading piece",
                       ur::greedy{});

  all.add_game("shut-the-box", "shut open tiles that add up to the throw, until all are shut",
               shut_the_box{});
  all.add_strategy<shut_the_box>("shut-the-box", "highest", "shuts the highest tiles that it can",
                                 shut_the_box::highest{});

  all.add_game("snakes-and-ladders", "throw, climb and slide, and be first to the last square",
               snakes_and_ladders{});

  all.add_game("cant-stop", "pair four dice to climb columns, and stop before a throw moves no runner",
               cant_stop{});
  all.add_strategy<cant_stop>("cant-stop", "cautious", "stops once enough is at stake, by the Rule of 28",
                              cant_stop::cautious{});

  all.add_game("liars-dice", "throw in secret, and bid on all the dice until someone doubts", liars_dice{});
  all.add_strategy<liars_dice>("liars-dice", "honest", "says whatever its own dice make most likely",
                               liars_dice::honest{});
}

} // namespace dicegame::turns
