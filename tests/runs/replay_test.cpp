#include "base/text.hpp"
#include "runs/rerun.hpp"
#include "tests/formats/recorded_games.hpp"
#include "tests/formats/written.hpp"

#include <dicegame/error.hpp>

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

struct retelling {
  std::string narration;
  std::optional<replayed> ending;
  std::string error;
};

retelling retold(const std::string& record) {
  retelling told;
  try {
    told.ending = replay(record, "game.jsonl", runs::check_by_rules(),
                         [&](std::string_view piece) { told.narration += piece; });
  } catch (const bad_input& error) {
    told.error = error.what();
  }
  return told;
}

std::string replaced(std::string text, const std::string& old_part, const std::string& new_part) {
  return text.replace(text.find(old_part), old_part.size(), new_part);
}

std::string place_of(const std::string& record, std::size_t offset) {
  const auto line = std::ranges::count(record.substr(0, offset), '\n') + 1;
  return "game.jsonl:" + std::to_string(line) + ": ";
}

match race_of_three(race::order first_by = race::order::clock) {
  player cheat = playing("Cheat", "race", "loaded");
  auto loaded = std::make_shared<player_settings>(*cheat.plays);
  loaded->weights = {1, 1, 1, 1, 1, 3};
  loaded->pace = 0.5;
  cheat.plays = loaded;
  return match_of(race::rules{6, first_by},
                  {playing("Ada", "race", "fair"), playing("\"Grace\"\xff", "race", "fair"), cheat});
}

match human_against_computer(pig::rules rules = classic_pig(30)) {
  return match_of(std::move(rules), {playing("Ada", "pig", "human"), holding_at("Grace")});
}

std::string header_of(const match& game) {
  return kept_game{game, 0}.record;
}

void expect_retold(const kept_game& kept, replayed ending = replayed::finished) {
  const retelling told = retold(kept.record);
  EXPECT_EQ(told.error, "");
  EXPECT_EQ(told.narration, kept.narration);
  EXPECT_EQ(told.ending, ending);
}

TEST(replay, retells_a_race_word_for_word_in_either_order) {
  for (std::uint64_t number = 0; number < 30; ++number)
    for (const race::order first_by : {race::order::clock, race::order::arrival})
      expect_retold(play_race(race_of_three(first_by), number));
}

TEST(replay, retells_pig_word_for_word_under_any_rules) {
  pig::rules house{.goal = 60, .outcomes = pig::two_dice(), .final_round = true, .head_start = {0, 4}};
  house.variant = "two-dice";
  for (const pig::rules& rules : {classic_pig(), house}) {
    match game = human_against_computer(rules);
    game.order = seating::rotate;
    for (std::uint64_t number = 0; number < 10; ++number) expect_retold(play_pig(game, number));
  }
}

TEST(replay, tells_how_a_game_without_a_winner_ended) {
  kept_game quit{human_against_computer(), 0};
  quit.keep(pig::quit{0, 0, 0, {.typed = {"?", "q"}}});
  expect_retold(quit, replayed::quit);

  match capped = duel();
  std::get<pig::rules>(capped.rules).max_decisions = 5;
  expect_retold(play_pig(capped), replayed::unfinished);

  const retelling forfeit = retold(header_of(duel()) + record_line(duel(), *forfeited_by(1).forfeit));
  EXPECT_EQ(forfeit.ending, replayed::forfeit);
  EXPECT_THAT(forfeit.narration, StartsWith("Grace forfeited against Ada: exited with status 1\n"));
}

TEST(replay, takes_a_record_as_an_editor_saves_it) {
  kept_game kept = play_race(race_of_three());
  std::string saved = "\xEF\xBB\xBF";
  for (const std::string& line : split(kept.record, '\n')) saved += line + "\r\n";
  kept.record = saved;
  expect_retold(kept);
}

TEST(replay, tells_what_it_can_of_a_record_cut_anywhere) {
  for (const kept_game& kept : {play_race(race_of_three()), play_pig(human_against_computer())})
    for (std::size_t size = 1; size + 1 < kept.record.size(); size += 3) {
      const retelling told = retold(kept.record.substr(0, size));
      ASSERT_THAT(told.error, StartsWith(place_of(kept.record, size - 1)));
      ASSERT_THAT(kept.narration, StartsWith(told.narration));
      if (size > kept.record.find('\n')) {
        ASSERT_THAT(told.error, HasSubstr("cut off"));
      }
    }
}

TEST(replay, notices_any_event_that_is_missing_or_doubled) {
  for (const kept_game& kept : {play_race(race_of_three()), play_pig(human_against_computer())})
    for (const std::string& line : split(kept.record, '\n')) {
      if (!line.starts_with(R"({"event")") || line.starts_with(R"({"event": "message")")) continue;
      EXPECT_NE(retold(replaced(kept.record, line, "")).error, "") << line;
      EXPECT_NE(retold(replaced(kept.record, line, (line + '\n').append(line))).error, "") << line;
    }
}

TEST(replay, stops_at_an_edited_throw_and_says_what_the_seed_gives) {
  const kept_game kept = play_race(race_of_three());
  std::string edited = kept.record;
  const std::size_t digit = edited.find(R"("face": )") + 8;
  edited[digit] = edited[digit] == '1' ? '2' : '1';
  const retelling told = retold(edited);
  EXPECT_THAT(told.error, AllOf(StartsWith(place_of(edited, digit)), HasSubstr("edited"),
                                HasSubstr(std::string{R"("face": )"} + kept.record[digit])));
  EXPECT_THAT(told.narration, ContainsRegex("Winning number is .\n$"));
}

TEST(replay, refuses_an_edited_game_of_pig) {
  const std::string record = play_pig(human_against_computer()).record;
  const auto error_after = [&](const std::string& old_part, const std::string& new_part) {
    return retold(replaced(record, old_part, new_part)).error;
  };
  EXPECT_THAT(error_after(R"("score": 0)", R"("score": 9)"),
              AllOf(StartsWith("game.jsonl:2: "), HasSubstr("edited")));
  EXPECT_THAT(error_after(R"(["r"])", R"(["h"])"), HasSubstr("what was typed"));
  EXPECT_THAT(error_after(R"("outcome": )", R"("outcome": 6)"), HasSubstr(R"(from 0 to 5 in "outcome")"));
  EXPECT_THAT(error_after(R"("match_seed": 2026)", R"("match_seed": 2027)"), HasSubstr("edited"));
  EXPECT_THAT(error_after(R"("goal": 30)", R"("goal": 300)"), HasSubstr("not over"));
  EXPECT_THAT(error_after(R"("goal": 30)", R"("goal": 0)"), StartsWith("game.jsonl:1: expected"));
}

TEST(replay, names_a_file_that_is_not_a_record_of_this_version) {
  EXPECT_THAT(retold("").error, StartsWith("game.jsonl:1: this is not a dicegame record"));
  EXPECT_THAT(retold(std::string(100'000, '[')).error, HasSubstr("not a dicegame record"));
  EXPECT_THAT(retold(written(write_json, study())).error, HasSubstr(R"(its format is "dicegame-result/1")"));
  EXPECT_THAT(retold(replaced(header_of(duel()), "record/1", "record/2")).error,
              EndsWith("use a later dicegame"));
}

} // namespace
} // namespace dicegame::formats
