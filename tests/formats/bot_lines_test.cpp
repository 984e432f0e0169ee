#include "formats/bot_lines.hpp"

#include "base/foul.hpp"
#include "formats/pig/bot_lines.hpp"
#include "formats/race/bot_lines.hpp"
#include "tests/games/made_up_results.hpp"

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// The parts make one line.
std::vector<int> faces_in(const std::vector<std::string>& parts) {
  face_reader reader;
  std::vector<int> faces;
  for (const std::string& part : parts)
    reader.take(part, &part == &parts.back(), [&](int face) { faces.push_back(face); });
  return faces;
}

TEST(bot_greeting, is_one_line_of_json_with_a_seed_that_any_reader_keeps_whole) {
  const match game = match_of(classic_pig(), {holding_at("Ada"), holding_at("Grace")});
  EXPECT_EQ(greeting(game, *game.players[0].plays, limits::picked_seed + 7),
            R"({"protocol": "dicegame-bot/1", "game": {"kind": "pig", "goal": 100, "sides": 6, "bust": [1]},)"
            R"( "seats": 2, "options": {"threshold": 20}, "seed": 7})"
            "\n");
}

TEST(bot_question, lists_the_other_scores_in_the_order_that_they_play) {
  std::string lines = "earlier\n";
  append_pig_question(lines, 7, {.turn_total = 4, .own_score = 30, .seats = 3, .others = {12, 50, 99}});
  EXPECT_EQ(lines, "earlier\n7 4 30 12 50");
  EXPECT_EQ(race_question(7, 5, 6), "7 5 6");
}

TEST(move_reader, takes_a_letter_or_a_word_in_any_case_and_in_parts) {
  move_reader reader;
  EXPECT_EQ(reader.take("R", true), pig::move::roll);
  EXPECT_EQ(reader.take(" Ho", false), std::nullopt);
  EXPECT_EQ(reader.take("ld\r", true), pig::move::hold);
  EXPECT_EQ(reader.take("roll", true), pig::move::roll);
}

TEST(move_reader, quotes_an_answer_that_is_no_move) {
  EXPECT_THAT([] { move_reader{}.take("quit", true); }, ThrowsMessage<foul>(HasSubstr(R"("quit")")));
  EXPECT_THROW(move_reader{}.take("", true), foul);
}

TEST(move_reader, gives_up_on_an_endless_line) {
  move_reader reader;
  EXPECT_EQ(reader.take(std::string(limits::answer_bytes, 'r'), false), std::nullopt);
  EXPECT_THAT([&] { reader.take("r", false); }, ThrowsMessage<foul>(HasSubstr("newline")));
}

TEST(face_reader, joins_a_face_that_comes_in_parts) {
  EXPECT_THAT(faces_in({" 3\t1", "2  4 ", "6\r"}), ElementsAre(3, 12, 4, 6));
}

TEST(face_reader, refuses_what_is_not_a_whole_number) {
  for (const std::string word : {"six", "2.0", "1,2", "99999999999"})
    EXPECT_THAT([&] { faces_in({"1 " + word}); }, ThrowsMessage<foul>(HasSubstr(word)));
}

TEST(face_reader, gives_up_on_an_endless_word_or_gap) {
  for (const char filler : {'1', ' '})
    EXPECT_THAT([&] { faces_in({std::string(limits::answer_bytes + 1, filler)}); },
                ThrowsMessage<foul>(HasSubstr("newline")));
}

} // namespace
} // namespace dicegame::formats
