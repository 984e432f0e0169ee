// A measure that no code knows by name must cross the wire, be stored and be shown.
// tests/e2e/test_report.py tests what a browser draws of one.
#include "actors/remote/wire.hpp"
#include "formats/stored/checkpoint.hpp"
#include "formats/stored/result.hpp"
#include "tests/formats/written.hpp"

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

const measure lead_changes{"lead changes"};
const measure busts_of_ada{"busts", 0};
const measure busts_of_grace{"busts", 1};

/// Four games.
match_result with_made_up_measures() {
  match_result played = won({3, 1});
  const auto add_note = [&](const measure& note, std::initializer_list<int> by_game) {
    for (const int each : by_game) {
      played.counts.measures[note].add(each);
      if (each != 0) played.counts.notes[note].add_game(note == busts_of_ada ? detail::parts_of_win / 2 : 0);
    }
  };
  add_note(lead_changes, {1, 2, 2, 7});
  add_note(busts_of_ada, {0, 0, 1, 5});
  add_note(busts_of_grace, {-900, 4, 6, 1'000});
  played.exact = {
      .win_chance = {0.75, 0.25},
      .means = {
          {measure::length(), 10}, {lead_changes, 3.125}, {busts_of_ada, 1.25}, {busts_of_grace, -2.5}}};
  return played;
}

result result_with(const match_result& played) {
  match game = duel();
  game.games = played.counts.games;
  return result_of({game}, {played});
}

TEST(a_made_up_measure, crosses_the_wire_whole) {
  using namespace actors;
  const tally sent = with_made_up_measures().counts;
  const tally received =
      wire::unpack<msg::range_played>(wire::pack(msg::range_played{0, sent})).value().counts;
  EXPECT_EQ(received, sent);
  EXPECT_FALSE(could_be_of(duel(), received)) << "Pig takes no notes";
}

TEST(a_made_up_measure, is_kept_whole_in_a_checkpoint) {
  const checkpoint progress{.done = {{{1, 2}, with_made_up_measures().counts}}};
  EXPECT_EQ(read_checkpoint(write_checkpoint(progress), "kept").done, progress.done);
}

TEST(a_made_up_measure, is_read_back_whole_from_json) {
  const match_result played = with_made_up_measures();
  const std::string stored = written(write_json, result_with(played));
  EXPECT_THAT(stored, HasSubstr(R"("notes": {"lead changes": {"mean": 3, "interval": [)"));
  const match_result read = read_result(parse_result(stored)).matches.at(0);
  EXPECT_EQ(read.counts, played.counts);
  EXPECT_EQ(read.exact.value().means, played.exact->means);
}

TEST(a_made_up_measure, is_read_back_from_exact_odds_alone) {
  result solved = result_with({.exact = with_made_up_measures().exact});
  solved.simulated = false;
  const match_result read = read_result(parse_result(written(write_json, solved))).matches.at(0);
  EXPECT_EQ(read.exact.value().means, with_made_up_measures().exact->means);
}

TEST(a_made_up_measure, has_columns_in_csv) {
  const std::string table = written(write_matches_csv, result_with(with_made_up_measures()));
  EXPECT_THAT(table,
              HasSubstr(",status,mean_busts,busts_low,busts_high,exact_busts,share_busts,win_rate_when_busts,"
                        "mean_lead changes,lead changes_low,lead changes_high,exact_lead changes,"
                        "share_lead changes\r\n"));
  EXPECT_THAT(table, ContainsRegex("Ada,[^\n]*,finished,1.5,-2.28[0-9]+,5.28[0-9]+,1.250+,0.5,0.5,"
                                   "3,-1.30[0-9]+,7.30[0-9]+,3.1250+,1\r"));
  EXPECT_THAT(table, ContainsRegex("Grace,[^\n]*,finished,27.5,[^,]+,[^,]+,-2.50+,1,0,3,"));
}

TEST(a_made_up_measure, is_shown_in_text) {
  const std::string text = text_of(result_with(with_made_up_measures()));
  EXPECT_THAT(text, ContainsRegex("\nbusts +Ada +1.50 ± 3.79 +1.250+ +50.00% +50.00%\n"));
  EXPECT_THAT(text, ContainsRegex("\nbusts +Grace +27.50 "));
  EXPECT_THAT(text, ContainsRegex("\nlead changes +3.00 ± 4.31 +3.1250+ +100.00%\n"));
}

} // namespace
} // namespace dicegame::formats
