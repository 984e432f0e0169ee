#include "formats/narration.hpp"

#include "formats/pig/formats.hpp"
#include "tests/games/made_up_results.hpp"

#include <gtest/gtest.h>

namespace dicegame::formats {
namespace {

template <class Event>
std::string told(const narrator& voice, const std::vector<Event>& events) {
  std::string text;
  for (const Event& event : events) text += voice.tell(event);
  return text;
}

narrator pig_voice(pig::rules rules = classic_pig()) {
  return {std::move(rules), {"Player 0", "Player 1"}};
}

pig::dialogue typing(std::vector<std::string> lines) {
  return {.typed = std::move(lines)};
}

TEST(race_narration, is_the_classic_transcript) {
  const narrator voice{race::rules{}, {"Player 1", "Player 2"}};
  EXPECT_EQ(
      told<race::event>(voice, {race::began{6}, race::threw{0, 4}, race::threw{1, 1}, race::threw{1, 6, 2},
                                race::threw{0, 3}, race::threw{0, 6, 3}, race::won{1, 2}}),
      R"(Welcome to the game
There are 2 players, each with a 6-sided die
Winning number is 6
Player 1 threw a 4
Player 2 threw a 1
Player 2 threw a 6: the winning number! Their score is 2
Player 1 threw a 3
Player 1 threw a 6: the winning number! Their score is 3
Player 2 won with a score of 2
Thanks for playing!
)");
}

TEST(race_narration, says_when_order_decided) {
  const narrator voice{race::rules{}, {"Player 1", "Player 2"}};
  EXPECT_EQ(voice.tell(race::won{1, 3, {0, 1}}), "Player 1 and Player 2 tied on 3; Player 2 got there first\n"
                                                 "Player 2 won with a score of 3\nThanks for playing!\n");
}

TEST(race_narration, speaks_of_one_player_in_the_singular) {
  const narrator voice{race::rules{.sides = 20}, {"Ada"}};
  EXPECT_EQ(voice.tell(race::began{7}),
            "Welcome to the game\nThere is 1 player, with a 20-sided die\nWinning number is 7\n");
}

TEST(pig_narration, is_the_classic_transcript) {
  EXPECT_EQ(told<pig::event>(pig_voice(), {pig::moved{0, 0, 0, false, 4, typing({"r"})},
                                           pig::moved{0, 0, 5, true, 0, typing({"x", "H"})},
                                           pig::moved{1, 0, 0, false, 0, typing({"r"})}, pig::ended{0}}),
            R"(Player 0 [0, 0], (H)old, (R)oll or (Q)uit: r
    Rolled a 5.
Player 0 [0, 5], (H)old, (R)oll or (Q)uit: x
  Please enter one of the given inputs.
Player 0 [0, 5], (H)old, (R)oll or (Q)uit: H
    Player 0 now has a score of 5.

Player 1 [0, 0], (H)old, (R)oll or (Q)uit: r
    Rolled a 1. Bust!

    Player 0 wins!!!
)");
}

TEST(pig_narration, shows_a_computers_move_as_a_prompt_with_its_answer) {
  EXPECT_EQ(pig_voice().tell(pig::moved{1, 30, 21, true}),
            "Player 1 [30, 21], (H)old, (R)oll or (Q)uit: h\n    Player 1 now has a score of 51.\n\n");
}

TEST(pig_narration, does_not_repeat_prompts_that_are_on_the_screen) {
  narrator voice = pig_voice();
  voice.prompted_here = 0b01;
  EXPECT_EQ(voice.tell(pig::moved{0, 0, 0, false, 4, typing({"r"})}), "    Rolled a 5.\n");
  EXPECT_EQ(voice.tell(pig::quit{0, 0, 5, typing({"q"})}), "    Player 0 quit.\n");
}

TEST(pig_narration, says_why_a_game_stopped) {
  EXPECT_EQ(pig_voice().tell(pig::quit{1, 7, 2}),
            "Player 1 [7, 2], (H)old, (R)oll or (Q)uit: \n    Player 1 quit: the input ended.\n");
  EXPECT_EQ(pig_voice().tell(pig::ended{ended_game::no_winner}),
            "    No one has won after 20,000 decisions, so the game is unfinished.\n");
}

TEST(pig_narration, tells_a_house_rule_by_its_label) {
  const narrator voice = pig_voice({.outcomes = {{"a skull", 1, pig::effect::wipe}}});
  EXPECT_EQ(voice.tell(pig::moved{0, 40, 3}), "Player 0 [40, 3], (H)old, (R)oll or (Q)uit: r\n"
                                              "    Rolled a skull. Bust! Player 0 is back to 0.\n\n");
}

TEST(pig_prompt, carries_a_hint) {
  EXPECT_EQ(prompt_text(pig::prompt{3, 20, pig::hint{0.5, 0.49876}}, "Ada").first,
            "Ada [3, 20] (win chance: roll 50.00%, hold 49.88%), (H)old, (R)oll or (Q)uit: ");
}

TEST(pig_prompt, takes_a_letter_or_a_word_in_any_case) {
  EXPECT_EQ(understood("R"), pig::typed_move::roll);
  EXPECT_EQ(understood(" Hold\r"), pig::typed_move::hold);
  EXPECT_EQ(understood("QUIT"), pig::typed_move::quit);
  for (const char* line : {"", "ro", "r h", "rolled"}) EXPECT_EQ(understood(line), std::nullopt) << line;
}

TEST(narration, lets_no_control_character_reach_the_terminal) {
  const narrator voice{classic_pig(), {"\x1b[2J", "Grace"}};
  const std::string text = voice.tell(pig::moved{0, 0, 5, true, 0, typing({"\x1b[2J", "h"})}) +
                           voice.tell(pig::ended{0}) + voice.trace({.to = 0, .text = "\x1b[2J"});
  EXPECT_EQ(text.find('\x1b'), std::string::npos) << text;
}

TEST(trace, names_the_sender_and_the_receiver) {
  EXPECT_EQ(pig_voice().trace({.from = 1, .text = "roll"}), "Player 1 -> referee: roll\n");
}

} // namespace
} // namespace dicegame::formats
