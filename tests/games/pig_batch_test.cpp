#include "games/pig/batch.hpp"

#include "tests/games/on_each_instruction_set.hpp"
#include "tests/games/plain_pig.hpp"
#include "tests/games/random_outcomes.hpp"

#include <functional>
#include <map>
#include <tuple>

namespace dicegame::pig {
namespace {

using strategy = std::function<move(const position&, int player, std::uint64_t game, std::uint32_t decision)>;

/// Depends on all that it is shown, so that any wrong column changes the game.
move erratic(const position& at, int player, std::uint64_t game, std::uint32_t decision) {
  std::uint64_t mixed = game;
  const auto mix = [&](std::uint64_t part) { mixed = (mixed + part + 1) * 0x9E3779B97F4A7C15; };
  for (const int part : {at.turn_total, at.own_score, at.other_score, player}) mix(part);
  for (const int score : at.others) mix(score);
  mix(decision);
  return mixed >> 62 == 0 ? move::hold : move::roll;
}

struct match {
  rules game;
  batch::setup table;
  game_range range;
  strategy decide = erratic;
};

struct results {
  std::map<std::uint64_t, int> winners;
  tally counts;
};

results play_plainly(const match& given) {
  results played;
  scorer counts(given.table.seats, bucket_width(given.game, given.table.seats));
  for (std::uint64_t number = given.range.first; number < given.range.end(); ++number) {
    plain_game game(given.game, given.table, number);
    while (!game.over()) game.play(given.decide(game.view(), game.mover(), number, game.decisions()));
    game.count(counts);
    played.winners[number] = game.winner();
  }
  played.counts = counts.take();
  return played;
}

void play_step(batch& table, const match& given, std::vector<column<move>>& answers) {
  const positions& games = *table.games();
  std::vector<const move*> columns;
  for (std::size_t player = 0; player < answers.size(); ++player) {
    // Answers out of turn must be ignored, whatever they are.
    std::ranges::fill(answers[player], (player + games.step) % 2 == 0 ? move::hold : move::roll);
    columns.push_back(answers[player].data());
  }
  for (std::size_t lane = 0; lane < games.size; ++lane)
    if (const int mover = games.mover()[lane]; mover <= positions::player_bits)
      answers[mover][lane] =
          given.decide(games.at(lane, given.game), mover, games.game[lane], games.decisions(lane));
  table.step(columns);
}

results play_in_lanes(match given, std::size_t lanes) {
  given.table.lanes = lanes;
  given.table.lists_endings = true;
  batch table(given.game, given.table);
  std::vector<column<move>> answers(given.table.seats, column<move>(padded(lanes)));
  const game_range head{given.range.first, given.range.count / 4 + 1}; // a batch is used for many ranges
  for (const game_range range : {head, {head.end(), given.range.count - head.count}})
    for (table.start(range); !table.done();) play_step(table, given, answers);
  results played{.counts = table.take_tally()};
  for (const ended_game& ending : table.take_endings()) played.winners[ending.game] = ending.winner;
  return played;
}

tally expect_agreement(const match& given) {
  const results expected = play_plainly(given);
  on_each_instruction_set([&] {
    for (const std::size_t lanes : {1, 7, 65, 200}) {
      const results played = play_in_lanes(given, lanes);
      ASSERT_EQ(played.winners, expected.winners) << lanes << " lanes";
      ASSERT_TRUE(played.counts == expected.counts) << lanes << " lanes";
    }
  });
  return expected.counts;
}

match random_match(int number) {
  constexpr std::array most_weights{3, 4'000, 160'000'000};
  dice source(2026, number);
  match drawn;
  rules& game = drawn.game;
  drawn.table.seats = number % 3 == 0 ? 2 : 1 + number % 16;
  drawn.table.order = source.chance(0.5) ? seating::rotate : seating::fixed;
  drawn.table.seed = 0x0123'4567'89AB'CDEFU * (number + 1) >> 1;
  drawn.range = {source.chance(0.5) ? 0 : (std::uint64_t{1} << 32) - 50, 100};
  game.goal = source.roll(30);
  game.outcomes = source.chance(0.3) ? one_die(1 + source.roll(20), std::array{1})
                                     : random_outcomes(source, most_weights[source.roll(3) - 1], 12);
  game.final_round = source.chance(0.4);
  game.max_decisions = source.chance(0.3) ? source.roll(60) : 300;
  if (source.chance(0.4)) game.head_start.resize(drawn.table.seats);
  for (int& score : game.head_start) score = source.roll(game.goal) - 1;
  return drawn;
}

strategy always(move answer) {
  return [=](auto&&...) { return answer; };
}

TEST(pig_batch, agrees_with_the_plain_rules_in_random_matches) {
  for (int number = 0; number < 96 && !HasFailure(); ++number) {
    SCOPED_TRACE(number);
    expect_agreement(random_match(number));
  }
}

TEST(pig_batch, agrees_with_the_plain_rules_in_every_variant) {
  for (const outcome_table& outcomes : {one_die(6, std::array{1}), two_dice(), big_pig(), piglet()})
    EXPECT_EQ(expect_agreement({{.goal = 20, .outcomes = outcomes}, {}, {0, 300}}).unfinished, 0U);
}

TEST(pig_batch, the_highest_scores_fit_their_lanes) {
  const rules game{.goal = 10'000,
                   .outcomes = {{"", 20, effect::score, 1'000}, {"", 1, effect::score, 999}},
                   .final_round = true,
                   .head_start = {9'999, 9'998, 9'999}};
  EXPECT_EQ(expect_agreement({game, {.seats = 3}, {0, 50}, always(move::roll)}).unfinished, 0U);
}

TEST(pig_batch, a_lone_player_needs_no_final_round) {
  const rules game{.goal = 10, .outcomes = one_die(6, std::array{1}), .final_round = true};
  EXPECT_EQ(expect_agreement({game, {.seats = 1}, {0, 5}, always(move::roll)}).unfinished, 0U);
}

TEST(pig_batch, players_who_never_roll_meet_the_default_cap) {
  EXPECT_EQ(expect_agreement({{.goal = 10, .outcomes = piglet()}, {}, {0, 2}, always(move::hold)}).unfinished,
            2U);
}

TEST(pig_batch, counts_more_turns_than_fit_16_bits) {
  const rules game{.goal = 1, .outcomes = piglet(), .max_decisions = 100'000};
  const strategy dawdles = [](const position&, int, std::uint64_t, std::uint32_t decision) {
    return decision < 70'000 ? move::hold : move::roll;
  };
  EXPECT_GT(expect_agreement({game, {}, {0, 1}, dawdles}).total(measure::length()), 70'000);
}

TEST(pig_batch, leaves_positions_alone_while_a_player_holds_them) {
  const rules game{.outcomes = piglet()};
  batch table(game, {});
  table.start({0, 1});
  const auto shown = table.games();
  table.step_alone(move::hold);
  EXPECT_EQ(shown->mover()[0], 0);
  EXPECT_EQ(table.games()->mover()[0], 1);
}

void expect_same_narration(const match& given, std::uint64_t number) {
  const auto fields = [](const moved& of) {
    return std::tuple{of.player, of.score, of.turn_total, of.held, of.outcome};
  };
  plain_game game(given.game, given.table, number);
  batch table(given.game, given.table);
  table.start({number, 1});
  while (!game.over() && game.decisions() < 500) { // humans have no cap
    ASSERT_FALSE(table.done());
    const move answer = erratic(game.view(), game.mover(), number, game.decisions());
    ASSERT_EQ(fields(table.step_alone(answer)), fields(game.play(answer))) << "move " << game.decisions();
  }
  ASSERT_EQ(table.done(), game.over());
  for (const ended_game& ending : table.take_endings()) EXPECT_EQ(ending.winner, game.winner());
}

TEST(pig_batch, narrates_the_moves_of_the_plain_rules) {
  for (int number = 0; number < 400 && !HasFailure(); ++number) {
    SCOPED_TRACE(number);
    match given = random_match(number);
    given.table.lists_endings = true;
    if (number % 5 < 2) given.table.humans = 0x5555 & ((1 << given.table.seats) - 1);
    on_each_instruction_set([&] { expect_same_narration(given, given.range.first + number); });
  }
}

} // namespace
} // namespace dicegame::pig
