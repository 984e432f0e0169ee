#include "base/text.hpp"
#include "tests/formats/written.hpp"

#include <gmock/gmock.h>

namespace dicegame::formats {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

result crowd(int size) {
  std::vector players(size, playing("", "race", "fair"));
  for (int i = 0; i < size; ++i) players[i].name = "Player " + std::to_string(i + 1);
  std::vector<std::uint64_t> wins(size, 10);
  wins.back() = 12;
  return result_of({match_of(race::rules{}, players, 10 * size + 2)}, {won(wins)});
}

std::vector<result> one_of_each_kind() {
  return {study("漢字の名前 with a name that goes on and on and on"), odds(), crowd(1000),
          tournament_of_three({won({510, 490}), won({700, 300}), won({700, 300})}),
          sweep_of(duel(), "player.Ada.threshold", {won({400, 600}), won({600, 400})})};
}

std::string without_colour(std::string text) {
  for (std::size_t at = 0; (at = text.find('\x1b', at)) != std::string::npos;)
    text.erase(at, text.find('m', at) + 1 - at);
  return text;
}

TEST(study_text, is_a_table_with_bars) {
  EXPECT_EQ(text_of(study()), R"(Pig to 100
1,000,000 games · fixed seats · seed 2026

Player  Strategy       Wins  Win rate     95% interval
Ada     hold-at 20  520,100    52.01%  51.91% – 52.11%  ████████████████████████
Grace   hold-at 25  479,900    47.99%  47.89% – 48.09%  ██████████████████████▏

Game length: 10.00 turns on average

Ada wins most often: 52.01% (95% interval 51.91% to 52.11%).

1,000,000 games in 80 ms · 12.5 million a second · 2 threads · AVX2
)");
}

TEST(study_text, keeps_names_rates_and_intervals_on_a_narrow_terminal) {
  EXPECT_THAT(text_of(study(), {.columns = 40}), HasSubstr(R"(
Player  Win rate     95% interval
Ada       52.01%  51.91% – 52.11%
Grace     47.99%  47.89% – 48.09%
)"));
}

TEST(study_text, gains_decimals_as_the_interval_narrows) {
  EXPECT_THAT(text_of(result_of({duel()}, {won({5'201'000'000, 4'799'000'000})})), HasSubstr("52.0100%"));
}

TEST(study_text, shows_the_seats_only_if_they_rotate) {
  match game = duel();
  game.order = seating::rotate;
  match_result outcome = won({500, 500});
  outcome.counts.seat_wins = {530, 470};
  EXPECT_THAT(text_of(result_of({game}, {outcome})), ContainsRegex("\n1 +530 +53.00%"));
  EXPECT_THAT(text_of(study()), Not(HasSubstr("Seat")));
}

TEST(study_text, draws_the_lengths) {
  match_result outcome = won({10, 4});
  outcome.counts.measures[measure::length()].counts = {0, 0, 4, 8, 0, 2};
  EXPECT_THAT(text_of(result_of({duel()}, {outcome})), HasSubstr("\n  3 ▄█ ▂ 6 turns\n"));
}

TEST(study_text, gives_a_crowd_of_equals_one_row) {
  EXPECT_THAT(text_of(crowd(1000), {.columns = 100}),
              AllOf(HasSubstr("Player 1 and 999 more"), HasSubstr("from 10 to 12"),
                    HasSubstr("Ties that order decides")));
}

TEST(study_text, warns_of_a_partial_result_and_of_unfinished_games) {
  result played = study();
  played.complete = false;
  played.matches[0] = won({40, 50});
  played.matches[0].status = match_status::partial;
  played.matches[0].counts.games += played.matches[0].counts.unfinished = 10;
  EXPECT_THAT(text_of(played), AllOf(HasSubstr("100 of 1,000,000 games"), HasSubstr("PARTIAL RESULT"),
                                     HasSubstr("40.00%"), HasSubstr("10 games (10.00%) reached")));
}

TEST(study_text, copes_with_a_run_stopped_before_its_first_game) {
  result played = result_of({duel()}, {{.status = match_status::partial}});
  EXPECT_THAT(text_of(played), AllOf(HasSubstr("0 of 1,000,000 games"), Not(HasSubstr("nan"))));
  played.matches.clear();
  EXPECT_THAT(text_of(played), HasSubstr("before any match had begun"));
}

TEST(study_text, gives_a_single_game_a_winner_and_no_rate) {
  match game = duel();
  game.games = 1;
  EXPECT_THAT(text_of(result_of({game}, {won({0, 1})})),
              AllOf(HasSubstr("Grace won. Game length: 10 turns."), Not(HasSubstr("%"))));
}

TEST(odds_text, has_nine_decimals_and_no_seed) {
  EXPECT_THAT(text_of(odds()), AllOf(ContainsRegex("Ada +hold-at 20 +0.520000000"),
                                     HasSubstr("19.500000000 turns"), Not(HasSubstr("seed"))));
}

TEST(tournament_text, ranks_marks_what_is_too_close_and_says_who_beats_whom) {
  EXPECT_THAT(text_of(tournament_of_three({won({490, 510}), won({700, 300}), won({700, 300})})),
              AllOf(ContainsRegex("1 +Grace +hold-at 25 +60.50%[^\n]*≈\n +2 +Ada"), HasSubstr(R"(
Who beats whom
             1     2     3
1  Grace     ·  51.0  70.0
2  Ada    49.0     ·  70.0
3  Alan   30.0  30.0     ·
)")));
}

TEST(tournament_text, explains_an_offenders_first_forfeit_and_counts_the_rest) {
  EXPECT_THAT(text_of(tournament_of_three({won({600, 400}), forfeited_by(1), forfeited_by(1)})),
              AllOf(ContainsRegex("3 +Alan +F +F"), HasSubstr(R"(
Alan forfeited against Ada: exited with status 1
  Question: 7 4 0 0 (game 7, turn total 4, own score 0, other score 0)
  The end of its standard error:
  | Traceback:
  | KeyError: 4
  Replay: dicegame run pig.toml --seed 2026 --match 1
  It also forfeited 1 other match; --format json has each cause.
)")));
}

TEST(tournament_text, sees_no_close_call_between_two_who_only_forfeited) {
  EXPECT_THAT(text_of(tournament_of_three({forfeited_by(1), forfeited_by(1), forfeited_by(1)})),
              AllOf(HasSubstr("as if those who did had not entered"), Not(HasSubstr("≈"))));
}

TEST(tournament_text, says_when_it_has_more_games_than_the_run_played) {
  result played = tournament_of_three({won({490, 510}), won({700, 300}), won({700, 300})});
  EXPECT_THAT(text_of(played), Not(HasSubstr("checkpoint")));
  played.took.games = 1000;
  EXPECT_THAT(text_of(played),
              AllOf(HasSubstr("1,000 games in 80 ms"), HasSubstr("the other games came from a checkpoint")));
}

TEST(sweep_text, marks_the_best_point_of_the_swept_player) {
  const std::vector outcomes{won({600, 400}), won({400, 600}), won({410, 590})};
  EXPECT_THAT(text_of(sweep_of(duel(), "player.Grace.threshold", outcomes)),
              AllOf(ContainsRegex("\n21 +60.00%[^\n]*◀ best\n"),
                    HasSubstr("Best for Grace: player.Grace.threshold = 21"), HasSubstr("1 other point")));
}

TEST(sweep_text, follows_the_first_player_of_a_swept_entry_with_a_count) {
  const match game = match_of(classic_pig(), {holding_at("Ada"), holding_at("Bot 1"), holding_at("Bot 2")});
  EXPECT_THAT(text_of(sweep_of(game, "player.Bot.threshold", {won({8, 1, 1}), won({2, 4, 4})})),
              HasSubstr("Best for Bot 1: player.Bot.threshold = 21"));
}

TEST(sweep_text, judges_a_player_alone_by_its_turns) {
  match_result quicker = won({100});
  quicker.counts.measures[measure::length()].sum = 900;
  const match game = match_of(classic_pig(), {holding_at("Ada")}, 100);
  EXPECT_THAT(text_of(sweep_of(game, "player.Ada.threshold", {won({100}), quicker})),
              HasSubstr("Fewest turns: player.Ada.threshold = 21"));
}

TEST(sweep_text, of_tournaments_ranks_at_each_point) {
  EXPECT_THAT(text_of(ranked(sweep_of(duel(), "game.goal", {won({100, 900}), won({800, 200})}), 2)),
              AllOf(HasSubstr("Best for Ada: game.goal = 21"), HasSubstr("Ranking with game.goal = 20"),
                    HasSubstr("Ranking with game.goal = 21")));
}

TEST(sweep_text, gives_a_heading_the_room_that_a_dropped_column_frees) {
  const result played = sweep_of(duel(), "player.Ada.threshold", {won({400, 600}), won({600, 400})});
  EXPECT_THAT(text_of(played, {.columns = 40}), HasSubstr("Ada.threshold  Ada wins\n"));
}

TEST(text, fits_every_width_from_30_columns) {
  for (const result& played : one_of_each_kind())
    for (std::size_t columns = 30; columns <= 130; ++columns)
      for (const std::string& line : split(text_of(played, {columns}), '\n')) {
        ASSERT_LE(display_width(line), columns) << line;
        ASSERT_FALSE(line.ends_with(' ')) << line;
      }
}

TEST(text, keeps_the_names_and_figures_where_nothing_fits) {
  for (std::size_t columns = 0; columns < 30; ++columns) {
    EXPECT_THAT(text_of(study(), {columns}), ContainsRegex("Ada +52.01%"));
    for (const result& played : one_of_each_kind()) EXPECT_NE(text_of(played, {columns}), "");
  }
}

TEST(text, is_the_same_with_colour_as_without) {
  for (const result& played : one_of_each_kind()) {
    const std::string coloured = text_of(played, {.columns = 80, .colour = true});
    EXPECT_THAT(coloured, HasSubstr("\x1b["));
    EXPECT_EQ(without_colour(coloured), text_of(played));
  }
}

TEST(text, lets_no_control_character_reach_the_terminal) {
  result played = ranked(result_of({duel("\x1b[2J"), duel("\x1b[2J")}, {won({6, 4}), forfeited_by(0)}));
  played.played.title = "\x1b[2J";
  played.matches[1].forfeit = forfeit{0, "\x1b[2J", "\x1b[2J", "\x1b[2J"};
  EXPECT_THAT(text_of(played), AllOf(Not(HasSubstr("\x1b")), HasSubstr(R"(\x1b[2J)")));
}

TEST(catalogue_text, lists_each_option_with_its_default_and_range) {
  std::string text;
  write_catalogue(catalogue{}, {}, [&](std::string_view piece) { text += piece; });
  EXPECT_THAT(text, AllOf(HasSubstr("race: "), HasSubstr("\n  loaded\n"), HasSubstr("\npig: "),
                          HasSubstr("threshold = 20: the turn total to hold at (1 to 20,000)")));
}

} // namespace
} // namespace dicegame::formats
