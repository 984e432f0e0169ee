// The solver of turn games against plain value iteration and simulation, on small games that are made up at
// random.
#include "games/turns/exact/advisor.hpp"
#include "games/turns/exact/figures.hpp"
#include "games/turns/exact/solution_bytes.hpp"

#include <dicegame/game.hpp>
#include <gtest/gtest.h>

namespace dicegame::turns {
namespace {

constexpr int squares = 14;
constexpr int endings = 3; // the last squares

struct square {
  struct way {
    int to, weight, points;
  };

  int seat = 0;
  bool is_choice = false;
  bool starts_turn = false;
  unsigned winners = 0;
  std::vector<way> ways = {};
};

/// A choice leads forwards, and a throw anywhere, but with some chance to an ending.
std::vector<square> made_up_board(std::uint64_t seed, int seats) {
  detail::random_stream draws{seed};
  const auto from = [&](int first, int end) { return first + static_cast<int>(draws.below(end - first)); };
  std::vector<square> board;
  for (int place = 0; place < squares; ++place) {
    square& added = board.emplace_back(square{from(0, seats), from(0, 2) == 0, from(0, 3) == 0});
    added.winners = from(0, 1 << seats);
    if (place >= squares - endings) continue;
    for (int ways = from(1, 4); ways > 0; --ways)
      added.ways.push_back({from(added.is_choice ? place + 1 : 0, squares - 1), from(1, 9), from(-5, 10)});
    added.ways.push_back({from(added.is_choice ? place + 1 : squares - endings, squares), 1, 0});
  }
  return board;
}

struct board_game {
  seat_count seats{1, 4};
  std::vector<square> board;

  struct state {
    int place;
  };

  state start() const { return {}; }
  bool starts_turn(const state& at) const { return board[at.place].starts_turn; }
  void show(const state& at, auto& field) const { field("place", at.place); }
  void play(state& at, int way) const { at.place = board[at.place].ways[way].to; }
  void roll(state& at, auto& dice) const { play(at, way_thrown(at, dice)); }

  step next(const state& at) const {
    const square& here = board[at.place];
    if (!here.ways.empty()) return here.is_choice ? choice_of(here.seat) : throw_of(here.seat);
    if (here.winners == 0) return won_by_no_one();
    return won_by_highest(seats, [&](int seat) { return here.winners >> seat & 1; });
  }

  void moves(const state& at, auto& offer) const {
    for (int way = 0; way < std::ssize(board[at.place].ways); ++way) offer(way);
  }

  int way_thrown(const state& at, auto& dice) const {
    std::vector<weighted_side> sides;
    for (const square::way& each : board[at.place].ways) sides.push_back({"", each.weight});
    return dice.pick(sides);
  }
};

struct game_for_points : board_game {
  void roll(state& at, auto& dice, auto& score) const { play(at, way_thrown(at, dice), score); }
  void play(state& at, int way, auto& score) const {
    score(0, board[at.place].ways[way].points);
    board_game::play(at, way);
  }
};

template <class Game>
table_rules rules_for(Game game, int seats, aim alone) {
  game.seats.set(seats);
  return {std::make_shared<detail::turn_game_entry>(
              detail::turn_game_entry{"made-up", "", "", game.seats, sizeof(board_game::state), sizeof(int),
                                      true, detail::scores_points<Game>, alone}),
          std::make_shared<detail::turn_game_of<Game>>(game), static_cast<std::size_t>(seats)};
}

/// An asked seat takes its last move.
class plain_solver {
public:
  plain_solver(const std::vector<square>& board, const problem& given) : board_(board), given_(given) {
    values_ = iterate(given.figures[0], true);
  }

  double at_start(const figure& wanted) {
    return iterate(wanted, false)[0] + (wanted.what == figure::kind::turns ? 1 : 0);
  }

  int best_way(int place) const {
    const std::vector<square::way>& ways = board_[place].ways;
    const double sign = given_.seats[board_[place].seat] == conduct::maximises ? 1 : -1;
    int best = 0;
    for (int way = 1; way < std::ssize(ways); ++way)
      if (sign *
              (worth(given_.figures[0], values_, ways[way]) - worth(given_.figures[0], values_, ways[best])) >
          1e-10)
        best = way;
    return best;
  }

private:
  double worth(const figure& wanted, const std::vector<double>& values, square::way way) const {
    const bool starts_turn = board_[way.to].starts_turn && !board_[way.to].ways.empty();
    return values[way.to] + (wanted.what == figure::kind::points ? way.points : 0) +
           (wanted.what == figure::kind::turns && starts_turn ? 1 : 0);
  }

  double value_of(int place, const figure& wanted, const std::vector<double>& values) const {
    const square& here = board_[place];
    if (here.ways.empty()) {
      if (wanted.what == figure::kind::no_winner) return here.winners == 0 ? 1 : 0;
      if (wanted.what != figure::kind::wins) return 0;
      return here.winners == 0 ? wanted.worth_of_no_winner
                               : (here.winners >> wanted.seat & 1) * 1.0 / std::popcount(here.winners);
    }
    const conduct plays = here.is_choice ? given_.seats[here.seat] : conduct::at_random;
    if (plays != conduct::at_random)
      return worth(wanted, values,
                   plays == conduct::is_asked ? here.ways.back() : here.ways[best_way(place)]);
    double sum = 0;
    double weights = 0;
    for (const square::way& each : here.ways) {
      sum += (here.is_choice ? 1 : each.weight) * worth(wanted, values, each);
      weights += here.is_choice ? 1 : each.weight;
    }
    return sum / weights;
  }

  std::vector<double> iterate(const figure& wanted, bool decides_moves) {
    std::vector<double> values(squares);
    for (int sweep = 0; sweep < 800; ++sweep) {
      if (decides_moves) values_ = values;
      for (int place = squares; place-- > 0;) values[place] = value_of(place, wanted, values);
    }
    return values;
  }

  const std::vector<square>& board_;
  const problem& given_;
  std::vector<double> values_;
};

solved_game solved_on(problem given, int threads) {
  given.threads = threads;
  given.most_bytes = 1 << 30;
  given.ask = [](int /*seat*/, const std::shared_ptr<const detail::turn_questions>& asked) {
    std::vector<detail::move_index> last;
    for (const detail::turn_questions::head& each : asked->heads) last.push_back(each.move_count - 1);
    return last;
  };
  return {std::make_shared<const problem>(given), std::make_shared<const solution>(solve(given))};
}

/// Plays with seeded dice, and returns the first seat's share of the wins.
double simulated_wins(const std::vector<square>& board, const solved_game& solved, int games) {
  const problem& given = *solved.given;
  const board_game game{.board = board};
  advisor advice{solved};
  detail::random_stream draws{1};
  double wins = 0;
  for (int number = 0; number < games; ++number) {
    board_game::state at = game.start();
    for (const square* here = &board[0]; !here->ways.empty(); here = &board[at.place]) {
      if (detail::seeded_dice dice{draws}; !here->is_choice)
        game.roll(at, dice);
      else if (given.seats[here->seat] == conduct::at_random)
        game.play(at, static_cast<int>(draws.below(here->ways.size())));
      else
        game.play(at, advice.best_move(reinterpret_cast<const std::byte*>(&at)));
    }
    wins += figure{figure::kind::wins}.at_ending(board[at.place].winners);
  }
  return wins / games;
}

void expect_agreement(const std::vector<square>& board, const problem& given) {
  const solved_game solved = solved_on(given, 1);
  plain_solver plain{board, given};
  const table_odds odds = odds_of(given, *solved.found);
  const double reach = odds.error + 1e-12;
  ASSERT_LT(odds.error, 1e-9);
  for (int seat = 0; seat < std::ssize(odds.wins); ++seat)
    ASSERT_NEAR(odds.wins[seat], plain.at_start({figure::kind::wins, seat}), reach);
  ASSERT_NEAR(odds.turns, plain.at_start({figure::kind::turns}), reach);
  ASSERT_EQ(odds.points.has_value(), given.rules.code->scores_points);
  ASSERT_NEAR(odds.points.value_or(0), odds.points ? plain.at_start({figure::kind::points}) : 0, reach);
  ASSERT_EQ(solved_on(given, 3).found->values, solved.found->values);
  constexpr int games = 1'000;
  ASSERT_NEAR(simulated_wins(board, solved, games), odds.wins[0],
              5 * std::sqrt(odds.wins[0] * (1 - odds.wins[0]) / games) + 2.0 / games);

  advisor advice{solved};
  advisor asked_singly{solved};
  advice.visit_choices(given.figures[0].seat,
                       [&](const std::byte* state, detail::move_index move, double /*value*/) {
                         EXPECT_EQ(move, plain.best_way(detail::bytes_as<board_game::state>(state).place));
                         EXPECT_EQ(move, asked_singly.best_move(state));
                       });
}

TEST(turn_solver, agrees_with_value_iteration_on_perfect_play) {
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const int seats = seed % 3 == 0 ? 1 : 2;
    const std::vector<square> board = made_up_board(seed, seats);
    expect_agreement(board, perfect_play(rules_for(board_game{.board = board}, seats, aim::to_win)));
    for (const aim alone : {aim::most_points, aim::fewest_turns})
      if (seats == 1)
        expect_agreement(board, perfect_play(rules_for(game_for_points{{.board = board}}, 1, alone)));
  }
}

TEST(turn_solver, agrees_with_value_iteration_on_a_best_response_at_any_seats) {
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const int seats = 2 + static_cast<int>(seed % 3);
    const int own = static_cast<int>(seed / 3 % seats);
    const std::vector<square> board = made_up_board(seed, seats);
    problem given{rules_for(board_game{.board = board}, seats, aim::to_win)};
    given.figures = figures_for(given.rules, own);
    for (int seat = 0; seat < seats; ++seat)
      given.seats.push_back(seat == own     ? conduct::maximises
                            : seat % 2 == 0 ? conduct::is_asked
                                            : conduct::at_random);
    expect_agreement(board, given);
  }
}

TEST(turn_solver, refuses_a_game_that_a_player_can_keep_from_ending) {
  const std::vector<square> board{{.is_choice = true, .ways = {{0, 1, 0}, {1, 1, 0}}}, {.winners = 1}};
  EXPECT_THROW(solved_on(perfect_play(rules_for(board_game{.board = board}, 1, aim::to_win)), 1), bad_input);
}

TEST(solution_bytes, are_read_back_only_whole_and_under_their_own_key) {
  const auto [given, found] =
      solved_on(perfect_play(rules_for(board_game{.board = made_up_board(1, 2)}, 2, aim::to_win)), 1);
  const std::string bytes = to_bytes(*found, "key");
  const solution read = from_bytes(bytes, "key", *given).value_or(solution{state_set{1}});
  EXPECT_EQ(read.values, found->values);
  EXPECT_EQ(to_bytes(read, "key"), bytes);
  EXPECT_FALSE(from_bytes(bytes, "kez", *given));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] ^= 4;
    EXPECT_FALSE(from_bytes(damaged, "key", *given));
    EXPECT_FALSE(from_bytes(bytes.substr(0, at), "key", *given));
  }
}

} // namespace
} // namespace dicegame::turns
