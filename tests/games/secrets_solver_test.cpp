// The solver of games with secrets against every pure strategy there is, on small games that are made up at
// random.
#include "base/limits.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/exact/solution_bytes.hpp"

#include <dicegame/game.hpp>
#include <gtest/gtest.h>

#include <map>

namespace dicegame::turns {
namespace {

/// In each round both seats get a secret coin, the second's depending on the first's. They then take turns at
/// a few choices of two moves. The round ends in a win, a draw, or another round.
struct bluffing_game {
  seat_count seats{2};
  std::uint64_t seed = 0;
  int stages = 1 + static_cast<int>(seed % 2);
  int choices = stages == 1 ? 3 : 2;
  bool forgets = seed % 5 == 0; // a seat sees its coin only at its first choice

  struct state {
    std::uint8_t stage;
    std::uint8_t steps;
    std::array<std::uint8_t, 2> coins;
    std::array<std::uint8_t, 3> made;
    std::uint8_t result; // 0 until it is over, and then 1 more than the first seat's halves of a win
  };

  int drawn(std::uint64_t about, int ways) const {
    return static_cast<int>(detail::random_stream{seed}.branch(about).below(ways));
  }
  bool is_secret(int choice) const { return drawn(choice, 2) == 0; }

  state start() const { return {}; }
  void show(const state& /*at*/, auto& /*field*/) const {}

  step next(const state& at) const {
    if (at.result > 0) return at.result == 2 ? won_by_no_one() : won_by(at.result == 3 ? 0 : 1);
    if (at.steps < 2) return secret_throw_of(at.steps);
    return is_secret(at.steps - 2) ? secret_choice_of(at.steps % 2) : choice_of(at.steps % 2);
  }

  int weight_of_heads(const state& at) const {
    return 1 + drawn(10 + at.steps + 2 * at.coins[0] + 4 * at.stage, 4);
  }

  void roll(state& at, auto& dice) const {
    at.coins[at.steps] = dice.pick({{"heads", weight_of_heads(at)}, {"tails", 5 - weight_of_heads(at)}});
    ++at.steps;
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const int move : {0, 1}) offer(move);
  }

  void play(state& at, int move) const {
    at.made[at.steps - 2] = move;
    if (++at.steps < 2 + choices) return;
    constexpr std::array<std::uint8_t, 5> results{1, 1, 2, 3, 3};
    const auto fate =
        static_cast<std::size_t>(drawn(std::bit_cast<std::uint64_t>(at), 5 + stages * drawn(9, 4)));
    at = fate < results.size() ? state{.result = results[fate]}
                               : state{static_cast<std::uint8_t>(fate % stages)};
  }

  void hide(state& at, viewer seat) const {
    for (int choice = 0; choice < choices; ++choice)
      if (choice % 2 != seat && is_secret(choice)) at.made[choice] = 0;
    for (const int other : {0, 1})
      if (other != seat || (forgets && at.steps > 3)) at.coins[other] = 0;
  }
};

using bluffing_state = bluffing_game::state;

problem duel_of(const bluffing_game& game, int threads = 1) {
  detail::turn_game_entry entry{"made-up", "", "", game.seats, sizeof(bluffing_state), sizeof(int), true};
  entry.has_secrets = true;
  problem given =
      perfect_play({std::make_shared<detail::turn_game_entry>(entry), detail::make_turn_game(game), 2});
  given.most_bytes = limits::cache_bytes;
  given.threads = threads;
  return given;
}

/// Finds the best that one seat can get against a mix by trying each of its pure strategies. It forgets
/// nothing.
class enumerator {
public:
  enumerator(const bluffing_game& game, const mixed_policy& mix, int seat)
      : game_(game), mix_(mix), seat_(seat) {
    game_never_forgetting_.forgets = false;
  }

  double best() {
    double most = 0;
    for (strategy_ = 0; strategy_ < std::uint64_t{1} << places_.size(); ++strategy_) {
      const double to_first = value_to_first();
      most = std::max(most, seat_ == 0 ? to_first : 1 - to_first);
    }
    return most;
  }

private:
  /// The chances of each stage and each result, after one round or many.
  using prospect = std::array<double, 5>;

  void follow(bluffing_state at, double chance, prospect& ends) {
    for (const std::uint8_t way : {0, 1}) {
      bluffing_state after = at;
      double its_chance = 0;
      if (at.steps < 2) {
        its_chance = (way == 0 ? game_.weight_of_heads(at) : 5 - game_.weight_of_heads(at)) / 5.0;
        after.coins[after.steps++] = way;
      } else {
        its_chance = chance_of_move(at, way);
        game_.play(after, way);
      }
      if (after.steps > 0)
        follow(after, chance * its_chance, ends);
      else
        ends[after.result > 0 ? 1 + after.result : after.stage] += chance * its_chance;
    }
  }

  double chance_of_move(bluffing_state at, int move) {
    const int mover = at.steps % 2;
    (mover == seat_ ? game_never_forgetting_ : game_).hide(at, viewer{mover});
    if (mover == seat_) {
      const std::size_t place =
          places_.emplace(std::bit_cast<std::uint64_t>(at), places_.size()).first->second;
      return static_cast<int>(strategy_ >> place & 1) == move ? 1 : 0;
    }
    std::array<double, 2> chances{};
    mix_.look_up(reinterpret_cast<const std::byte*>(&at), mover, chances);
    return chances[move];
  }

  /// It squares the Markov chain of the stages, and counts what is still not over as a draw.
  double value_to_first() {
    std::array<prospect, 2> from{};
    for (int stage = 0; stage < game_.stages; ++stage)
      follow({static_cast<std::uint8_t>(stage)}, 1, from[stage]);
    for (int squarings = 0; squarings < 40; ++squarings) {
      const std::array<prospect, 2> once = from;
      for (const int stage : {0, 1})
        for (int end = 0; end < 5; ++end)
          from[stage][end] = (end < 2 ? 0 : once[stage][end]) + once[stage][0] * once[0][end] +
                             once[stage][1] * once[1][end];
    }
    return 0.5 + (from[0][4] - from[0][2]) / 2;
  }

  bluffing_game game_;
  bluffing_game game_never_forgetting_ = game_;
  const mixed_policy& mix_;
  int seat_;
  std::map<std::uint64_t, std::size_t> places_; // of each view, among the bits of a strategy
  std::uint64_t strategy_ = 0;
};

constexpr double rounding_of_enumerator = 1e-9;

TEST(perfect_play_with_secrets, has_the_bounds_that_the_best_pure_answers_give_and_they_meet) {
  int mixed = 0;
  int left_apart_by_forgetting = 0;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    const bluffing_game game{.seed = seed};
    const mixed_solution solved = solve_with_secrets(duel_of(game));
    EXPECT_NEAR(upper(solved.value), enumerator(game, solved.moves, 0).best(), rounding_of_enumerator)
        << seed;
    EXPECT_NEAR(lower(solved.value), 1 - enumerator(game, solved.moves, 1).best(), rounding_of_enumerator)
        << seed;
    const double first = solved.moves.chances_at(0)[0];
    mixed += first > 0.01 && first < 0.99 && first != 0.5 ? 1 : 0;
    if (game.forgets && game.stages == 1)
      left_apart_by_forgetting += solved.gap() > 0.01 ? 1 : 0;
    else
      EXPECT_LT(solved.gap(), 1e-9) << seed;
  }
  EXPECT_GT(mixed, 5);
  EXPECT_GT(left_apart_by_forgetting, 0);
}

// In these games one seat can make the round repeat for ever, unless the other takes care to end it.
TEST(perfect_play_with_secrets, does_not_let_the_seat_that_is_behind_stall) {
  for (const std::uint64_t seed : {148, 258, 399, 468, 502, 576}) {
    const bluffing_game game{.seed = seed};
    const mixed_solution solved = solve_with_secrets(duel_of(game));
    EXPECT_LT(solved.gap(), 1e-8) << seed;
    EXPECT_GE(upper(solved.value) + rounding_of_enumerator, enumerator(game, solved.moves, 0).best()) << seed;
    EXPECT_LE(lower(solved.value) - rounding_of_enumerator, 1 - enumerator(game, solved.moves, 1).best())
        << seed;
  }
}

TEST(a_best_response_with_secrets, gets_what_the_best_pure_strategy_does) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const bluffing_game game{.seed = seed, .forgets = false};
    const int seat = static_cast<int>(seed / 2 % 2);
    const auto opponent = std::make_shared<mixed_policy>(solve_with_secrets(duel_of(game)).moves);
    for (std::uint32_t choice = 0; choice < opponent->size(); ++choice) {
      const double first = (1 + game.drawn(100 + choice, 3)) / 4.0;
      std::ranges::copy(std::array{first, 1 - first}, opponent->chances_at(choice).begin());
    }
    problem given = duel_of(game);
    given.seats = {policy::at_random, policy::at_random};
    given.seats[seat] = policy::maximises;
    given.mixes = {opponent, opponent};
    given.objectives[0].seat = seat;
    if (lower(most_against(given, seat, {})) < 0.5 + 1e-9 && game.drawn(9, 4) > 0)
      continue; // it may stall for ever

    const mixed_solution solved = solve_with_secrets(given);
    EXPECT_LT(solved.gap(), 1e-9) << seed;
    EXPECT_NEAR(middle(solved.value), enumerator(game, *opponent, seat).best(), rounding_of_enumerator)
        << seed;
  }
}

TEST(a_mixed_solution, is_the_same_on_any_threads_and_comes_back_only_from_its_own_sound_bytes) {
  const problem given = duel_of({.seed = 7});
  const std::string bytes = to_bytes(solve_with_secrets(given), "key");
  EXPECT_EQ(to_bytes(solve_with_secrets(duel_of({.seed = 7}, 3)), "key"), bytes);
  const std::optional<mixed_solution> read = mixed_from_bytes(bytes, "key", given);
  EXPECT_EQ(read ? to_bytes(*read, "key") : "", bytes);
  EXPECT_FALSE(mixed_from_bytes(bytes, "other", given));
  for (std::size_t place = 0; place < bytes.size(); place += 7) {
    std::string damaged = bytes;
    damaged[place] ^= 1;
    EXPECT_FALSE(mixed_from_bytes(damaged, "key", given));
    EXPECT_FALSE(mixed_from_bytes(bytes.substr(0, place), "key", given));
  }
}

} // namespace
} // namespace dicegame::turns
