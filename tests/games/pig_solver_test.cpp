// The literals come from exact solvers written independently of this one. Percentages in the comments are
// from Neller and Presser, "Optimal Play of the Dice Game Pig", UMAP Journal 25 (2004).
#include "games/pig/exact/solver.hpp"

#include "base/limits.hpp"
#include "games/pig/exact/tolerances.hpp"
#include "games/pig/exact/turn.hpp"
#include "tests/games/plain_pig_solver.hpp"
#include "tests/games/random_outcomes.hpp"

#include <dicegame/error.hpp>
#include <gmock/gmock.h>

#include <functional>
#include <limits>

namespace dicegame::pig {
namespace {

using player = std::shared_ptr<const policy>;
using testing::HasSubstr;
using testing::Optional;

constexpr double nine_digits = 6e-10;
constexpr double six_digits = 6e-7;

const outcome_table classic = one_die(6, std::array{1});

player from_rule(int goal, const std::function<double(int own, int other, int total)>& hold_chance) {
  auto moves = std::make_shared<policy>(goal);
  for (int own = 0; own < goal; ++own) {
    std::vector<double> row(goal - own);
    for (int other = 0; other < goal; ++other) {
      for (int total = 0; total < goal - own; ++total) row[total] = hold_chance(own, other, total);
      moves->set_row(own, other, row);
    }
  }
  return moves;
}

player hold_at(int threshold, int goal = 100) {
  return from_rule(goal, [=](int, int, int total) { return total >= threshold; });
}

player keep_pace() {
  return from_rule(100, [](int own, int other, int total) {
    return std::max(own, other) < 71 && total >= 21 + std::floor((other - own) / 8.0 + 0.5);
  });
}

player optimal(const outcome_table& outcomes = classic, int goal = 100) {
  return std::make_shared<policy>(optimal_policy(outcomes, goal));
}

double first_seat_wins(const player& first, const player& second, const outcome_table& outcomes = classic) {
  return evaluation(outcomes, {first, second}).win_chance(0, 0, 0);
}

double optimal_first_seat_wins(const outcome_table& outcomes, int goal) {
  const player best = optimal(outcomes, goal);
  return first_seat_wins(best, best, outcomes);
}

TEST(pig_reference, every_pair_of_strategies) {
  const player players[] = {optimal(), keep_pace(), hold_at(20), hold_at(25)};
  constexpr double expected[4][4] = {{.530592725, .535052737, .571498430, .551273833}, // 53.06%
                                     {.525833333, .530647163, .577969237, .554190689},
                                     {.491657935, .486602356, .534698326, .520033916},
                                     {.509135274, .506937883, .543482422, .529755588}};
  for (int first = 0; first < 4; ++first)
    for (int second = 0; second < 4; ++second)
      EXPECT_NEAR(first_seat_wins(players[first], players[second]), expected[first][second], nine_digits)
          << first << " against " << second;
}

TEST(pig_reference, best_response_to_holding_at_20) {
  const player opponent = hold_at(20);
  const evaluation game(classic, {std::make_shared<policy>(best_response(classic, *opponent)), opponent});
  EXPECT_NEAR(game.win_chance(0, 0, 0), .587367621, nine_digits); // 58.74%
  EXPECT_NEAR(game.win_chance(1, 0, 0), .477618028, nine_digits); // 47.76%
}

TEST(pig_reference, other_goals) {
  EXPECT_NEAR(optimal_first_seat_wins(classic, 2), .857142857, nine_digits);
  EXPECT_NEAR(optimal_first_seat_wins(classic, 10), .709424323, nine_digits);
  EXPECT_NEAR(optimal_first_seat_wins(classic, 50), .546150844, nine_digits);
  EXPECT_NEAR(optimal_first_seat_wins(classic, 200), .521529324, nine_digits);
}

TEST(pig_reference, variants) {
  EXPECT_NEAR(optimal_first_seat_wins(two_dice(), 100), .519558894, nine_digits);
  EXPECT_NEAR(optimal_first_seat_wins(big_pig(), 100), .535963071, nine_digits);
  EXPECT_NEAR(optimal_first_seat_wins(piglet(), 10), .522479408, nine_digits);
  EXPECT_NEAR(optimal_first_seat_wins(piglet(), 2), 4.0 / 7, 1e-15);
}

TEST(pig_reference, game_lengths) {
  const player best = optimal();
  EXPECT_NEAR(evaluation(classic, {best, best}).expected_turns(0, 0, 0), 19.251274, six_digits);
  EXPECT_NEAR(evaluation(classic, {hold_at(20)}).expected_turns(0, 0, 0), 12.636769, six_digits);
}

TEST(pig_reference, one_turn_holding_at_20) {
  turn_tracer tracer(roll_odds(classic, 100), 100);
  const turn_ends& ends = tracer.trace(*hold_at(20), 0, 0);
  EXPECT_NEAR(ends.pass, .624540834, nine_digits);
  constexpr std::array expected{.099712987, .094990627, .074188849, .054196085, .035198092, .017172526};
  ASSERT_EQ(ends.banks.size(), expected.size());
  for (const turn_ends::bank& bank : ends.banks)
    EXPECT_NEAR(bank.chance, expected.at(bank.score - 20), nine_digits) << bank.score;
}

TEST(pig_reference, best_threshold_against_the_optimal_player) {
  const player best = optimal();
  std::pair<double, int> highest;
  for (int threshold = 15; threshold <= 35; ++threshold) {
    const evaluation game(classic, {hold_at(threshold), best});
    highest = std::max(highest, {(game.win_chance(0, 0, 0) + 1 - game.win_chance(1, 0, 0)) / 2, threshold});
  }
  EXPECT_EQ(highest.second, 25);
  EXPECT_NEAR(highest.first, .478930721, nine_digits);
}

TEST(pig_reference, shape_of_the_optimal_policy) {
  const player best = optimal();
  int rolls = 0;
  for (int own = 0; own < 100; ++own)
    for (int other = 0; other < 100; ++other)
      for (int total = 0; total < 100 - own; ++total) rolls += best->hold_chance(own, other, total) == 0;
  EXPECT_EQ(rolls, 281'205);
  for (int total = 0; total <= 56; ++total)
    EXPECT_EQ(best->hold_chance(41, 49, total) == 1, total >= 22 && total != 27) << total;
}

TEST(pig_reference, moves_and_chances_within_a_turn) {
  struct known {
    int own, other, total;
    bool holds;
    double win_chance;
  };
  const player best = optimal();
  const evaluation game(classic, {best, best});
  for (const known& each : {known{0, 0, 20, false, .619877670},
                            {0, 0, 21, true, .626938636},
                            {50, 0, 15, true, .914795078},
                            {41, 49, 22, true, .602304702},
                            {41, 49, 27, false, .655581994},
                            {78, 99, 20, false, .844032941},
                            {99, 99, 0, false, .857142857}}) {
    SCOPED_TRACE(each.win_chance);
    const evaluation::choice choice = game.choices(0, each.own, each.other).at(each.total);
    EXPECT_EQ(best->hold_chance(each.own, each.other, each.total) == 1, each.holds);
    EXPECT_EQ(choice.hold > choice.roll, each.holds);
    EXPECT_NEAR(std::max(choice.hold, choice.roll), each.win_chance, nine_digits);
  }
}

TEST(pig_endless, two_players_who_never_roll) {
  const evaluation game(classic, {hold_at(0, 10), hold_at(0, 10)});
  EXPECT_FALSE(game.surely_ends(0, 0, 0));
  EXPECT_EQ(game.win_chance(0, 0, 0), 0);
  EXPECT_EQ(game.expected_turns(0, 0, 0), std::numeric_limits<double>::infinity());
}

TEST(pig_endless, one_player_who_rolls_is_enough) {
  const evaluation game(two_dice(), {hold_at(0, 20), hold_at(5, 20)});
  EXPECT_TRUE(game.surely_ends(0, 0, 0));
  EXPECT_EQ(game.win_chance(0, 0, 0), 0);
  EXPECT_NEAR(game.win_chance(1, 0, 0), 1, 1e-14);
}

TEST(pig_endless, a_deadlock_counts_however_unlikely_it_is) {
  // Only 19 rolls of 1 point in a row, each of chance 1 in 10,000, lead to the score at which it stalls.
  const outcome_table outcomes{{"", 1, effect::score, 1}, {"", 9'999, effect::score, 20}};
  const player stalls = from_rule(20, [](int own, int, int total) { return own == 19 || total > 0; });
  EXPECT_FALSE(evaluation(outcomes, {stalls}).surely_ends(0, 0, 0));
}

TEST(pig_endless, a_deadlock_out_of_reach_does_not_count) {
  const player stalls = from_rule(10, [](int own, int, int total) { return own == 1 || total > 0; });
  const evaluation game(classic, {stalls, stalls});
  EXPECT_TRUE(game.surely_ends(0, 0, 0));
  EXPECT_FALSE(game.surely_ends(0, 1, 1));
}

TEST(pig_endless, wipes_can_go_on_for_ever) {
  const outcome_table outcomes{{"", 1, effect::wipe}, {"", 1, effect::bust}};
  const player rolls = hold_at(5, 5);
  EXPECT_FALSE(evaluation(outcomes, {rolls, rolls}).surely_ends(0, 3, 4));
  EXPECT_THROW(optimal_policy(outcomes, 5), bad_input);
}

TEST(pig_endless, a_very_long_game_keeps_its_digits) {
  const player never_holds = hold_at(60, 60);
  const evaluation game(piglet(), {never_holds, never_holds});
  EXPECT_NEAR(game.expected_turns(0, 0, 0) / 0x1p60, 1, 1e-12);
  EXPECT_NEAR(game.win_chance(0, 0, 0), 0.5, 1e-12);
}

TEST(pig_solver_limits, name_what_is_too_large) {
  EXPECT_EQ(why_too_large(classic, 500, 2), std::nullopt);
  EXPECT_EQ(why_too_large(two_dice(), 100, 2), std::nullopt);
  EXPECT_THAT(why_too_large(classic, limits::max_solver_goal + 1, 2), Optional(HasSubstr("up to a goal")));
  EXPECT_THAT(why_too_large(two_dice(), limits::max_solver_goal_with_wipe + 1, 2),
              Optional(HasSubstr("wipe")));
  EXPECT_THAT(why_too_large(one_die(100, std::array{1}), limits::max_solver_goal, 2),
              Optional(HasSubstr("would take about")));
}

TEST(pig_solver_limits, are_enforced) {
  EXPECT_THROW(optimal_policy(classic, 10'000), bad_input);
  const player any = hold_at(5, 10);
  EXPECT_THROW(evaluation(classic, {any, any, any}), std::invalid_argument);
}

TEST(pig_solver_limits, refuse_a_game_too_long_for_a_double) {
  const outcome_table outcomes{{"", 1, effect::score, 1}, {"", 9'999, effect::bust}};
  EXPECT_THROW(evaluation(outcomes, {hold_at(100)}), bad_input);
}

TEST(pig_solver_limits, refuse_moves_that_cannot_be_told_apart) {
  EXPECT_THROW(optimal_policy({{"", 1, effect::score, 1}, {"", 9, effect::wipe}}, 20), bad_input);
}

TEST(pig_solver_limits, the_estimate_covers_the_policies) {
  for (const outcome_table& outcomes : {classic, big_pig(), piglet()})
    EXPECT_GT(estimate_cost(outcomes, 100, 2).bytes, 2 * optimal(outcomes)->bytes());
}

TEST(pig_evaluation, one_seat_takes_little_memory_at_any_goal) {
  EXPECT_LT(policy(10'000).bytes(), 1'000'000U);
  EXPECT_LT(estimate_cost(classic, 10'000, 1).bytes, 10'000'000U);
}

TEST(pig_evaluation, rejects_misuse) {
  EXPECT_THROW(evaluation(classic, {}), std::invalid_argument);
  EXPECT_THROW(evaluation(classic, {hold_at(5, 10), hold_at(5, 11)}), std::invalid_argument);
  const evaluation alone(classic, {hold_at(5, 10)});
  EXPECT_THROW(alone.win_chance(1, 0, 0), std::out_of_range);
  EXPECT_THROW(alone.win_chance(0, 0, 1), std::out_of_range);
  EXPECT_THROW(alone.choices(0, 10, 0), std::out_of_range);
}

/// It may hold at 0, but never surely, so that the game ends.
player random_player(dice& source, int goal) {
  return from_rule(goal, [&](int, int, int total) { return (source.roll(total == 0 ? 2 : 3) - 1) / 2.0; });
}

void expect_agreement(const evaluation& game, const plain_solver& plain, int goal, int seats) {
  for (int mover = 0; mover < seats; ++mover)
    for (int own = 0; own < goal; ++own)
      for (int other = 0; other < (seats == 1 ? 1 : goal); ++other) {
        const double first_wins = plain.at(mover, own, other).first_wins;
        ASSERT_NEAR(game.win_chance(mover, own, other), mover == 0 ? first_wins : 1 - first_wins, 1e-10)
            << "player " << mover << " at " << own << " to " << other;
      }
}

/// Calls `check` with small games, short enough for value iteration to settle.
void for_random_games(const std::function<void(dice&, const outcome_table&, int goal)>& check) {
  for (int number = 0; number < 120; ++number) {
    SCOPED_TRACE(number);
    dice source(2026, number);
    outcome_table outcomes = random_outcomes(source, 4, 6);
    outcomes.push_back({"", 3, effect::score, 1 + source.roll(4)});
    check(source, outcomes, source.roll(12));
  }
}

TEST(pig_against_value_iteration, given_players) {
  for_random_games([](dice& source, const outcome_table& outcomes, int goal) {
    const int seats = source.chance(0.25) ? 1 : 2;
    std::vector<player> players;
    std::vector<const policy*> borrowed(seats);
    for (const policy*& each : borrowed) each = players.emplace_back(random_player(source, goal)).get();
    const evaluation game(outcomes, players);
    const plain_solver plain(outcomes, goal, borrowed);
    expect_agreement(game, plain, goal, seats);
    EXPECT_NEAR(game.expected_turns(0, 0, 0) / plain.at(0, 0, 0).turns, 1, 1e-10);

    const int own = goal / 3;
    const auto choices = game.choices(0, own, 0);
    for (int total = 0; total < goal - own; ++total) {
      EXPECT_NEAR(choices.at(total).roll, plain.if_rolled(0, own, 0, total).first_wins, 1e-10);
      EXPECT_NEAR(choices.at(total).hold, plain.if_left_with(0, own + total, 0).first_wins, 1e-10);
    }
  });
}

TEST(pig_against_value_iteration, optimal_play) {
  for_random_games([](dice&, const outcome_table& outcomes, int goal) {
    const player best = optimal(outcomes, goal);
    expect_agreement({outcomes, {best, best}}, {outcomes, goal, {nullptr, nullptr}}, goal, 2);
  });
}

TEST(pig_against_value_iteration, best_response) {
  for_random_games([](dice& source, const outcome_table& outcomes, int goal) {
    const player opponent = random_player(source, goal);
    const player best = std::make_shared<policy>(best_response(outcomes, *opponent));
    expect_agreement({outcomes, {best, opponent}}, {outcomes, goal, {nullptr, opponent.get()}}, goal, 2);
  });
}

} // namespace
} // namespace dicegame::pig
