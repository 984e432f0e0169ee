// The solver of turn games against plain value iteration and simulation, on small games that are made up at
// random.
#include "games/turns/exact/advisor.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/exact/solution_bytes.hpp"

#include <dicegame/game.hpp>
#include <gtest/gtest.h>

#include <set>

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
  seat_numbers payoffs = {};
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

/// One is often 0 and may be negative, and another is taken only on the way to one square.
note_sums notes_between(const std::vector<square>& board, int from, int to) {
  note_sums noted{{{"gains", board[from].seat}, (from * 7 + to * 3) % 5 - 1}, {{"steps"}, 1}};
  if (to == 5) noted[{"rare"}] = 1'000;
  return noted;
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

  void payoffs(const state& at, payoff_list& pay) const {
    for (int seat = 0; seat < seats; ++seat) pay(seat, board[at.place].payoffs[seat]);
  }

  void observe(const state& before, const state& after, note_taker& note) const {
    for (const auto& [noted, amount] : notes_between(board, before.place, after.place))
      note(noted.name, noted.player, amount);
  }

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
table_rules rules_for(Game game, int seats, aim alone, const team_sheet& teams = {}) {
  game.seats.set(seats);
  detail::turn_game_entry entry{"made-up",
                                "",
                                "",
                                game.seats,
                                sizeof(board_game::state),
                                sizeof(int),
                                true,
                                detail::scores_points<Game>,
                                alone};
  entry.has_payoffs = alone == aim::most_payoff;
  return {std::make_shared<detail::turn_game_entry>(entry), detail::make_turn_game(game),
          static_cast<std::size_t>(seats), teams};
}

/// Finer than the solver's doubles, so that its rounding shows.
using real = long double;

/// Value iteration with no bounds and no graphs. An asked seat takes its last move.
class plain_solver {
public:
  plain_solver(const std::vector<square>& board, const problem& given) : board_(board), given_(given) {
    values_ = iterate(given.objectives[0], true);
  }

  real at_start(const objective& wanted) {
    return iterate(wanted, false)[0] + (wanted.what == objective::kind::turns ? 1 : 0);
  }

  real mean_of(const measure& note) {
    note_ = note;
    return at_start({objective::kind::note});
  }

  /// The share of the win that goes to a seat's team.
  real share_of(int seat, unsigned winners) const {
    std::set<int> winning_teams;
    for (int each = 0; each < limits::turn_game_seats; ++each)
      if ((winners >> each & 1) != 0) winning_teams.insert(given_.rules.teams.captain_of(each));
    return winning_teams.contains(given_.rules.teams.captain_of(seat)) ? real{1} / winning_teams.size() : 0;
  }

  int best_way(int place) const {
    const std::vector<square::way>& ways = board_[place].ways;
    const real sign = given_.seats[board_[place].seat] == policy::maximises ? 1 : -1;
    int best = 0;
    for (int way = 1; way < std::ssize(ways); ++way)
      if (sign * (worth(given_.objectives[0], values_, ways[way]) -
                  worth(given_.objectives[0], values_, ways[best])) >
          1e-10)
        best = way;
    return best;
  }

private:
  real worth(const objective& wanted, const std::vector<real>& values, square::way way) const {
    const bool starts_turn = board_[way.to].starts_turn && !board_[way.to].ways.empty();
    return values[way.to] + (wanted.what == objective::kind::points ? way.points : 0) +
           (wanted.what == objective::kind::turns && starts_turn ? 1 : 0);
  }

  real value_of(int place, const objective& wanted, const std::vector<real>& values) const {
    const square& here = board_[place];
    const auto worth_of = [&](square::way way) {
      return worth(wanted, values, way) +
             (wanted.what == objective::kind::note ? notes_between(board_, place, way.to)[note_] : 0);
    };
    if (here.ways.empty()) {
      if (wanted.what == objective::kind::payoff) return here.payoffs[wanted.seat];
      if (wanted.what == objective::kind::no_winner) return here.winners == 0 ? 1 : 0;
      if (wanted.what != objective::kind::wins) return 0;
      return here.winners == 0 ? wanted.worth_of_draw : share_of(wanted.seat, here.winners);
    }
    const policy plays = here.is_choice ? given_.seats[here.seat] : policy::at_random;
    if (plays != policy::at_random)
      return worth_of(plays == policy::is_asked ? here.ways.back() : here.ways[best_way(place)]);
    real sum = 0;
    real weights = 0;
    for (const square::way& each : here.ways) {
      sum += (here.is_choice ? 1 : each.weight) * worth_of(each);
      weights += here.is_choice ? 1 : each.weight;
    }
    return sum / weights;
  }

  std::vector<real> iterate(const objective& wanted, bool decides_moves) {
    std::vector<real> values(squares);
    for (int sweep = 0; sweep < 800; ++sweep) {
      if (decides_moves) values_ = values;
      for (int place = squares; place-- > 0;) values[place] = value_of(place, wanted, values);
    }
    return values;
  }

  const std::vector<square>& board_;
  const problem& given_;
  std::vector<real> values_;
  measure note_;
};

problem to_run_on(problem given, int threads) {
  given.threads = threads;
  given.most_bytes = 1 << 30;
  given.ask = [](int /*seat*/, const std::shared_ptr<const detail::turn_questions>& asked) {
    std::vector<detail::move_index> last;
    for (const detail::turn_questions::head& each : asked->heads) last.push_back(each.move_count - 1);
    return last;
  };
  return given;
}

solved_game solved_on(const problem& unready, int threads) {
  const auto given = std::make_shared<const problem>(to_run_on(unready, threads));
  return {given, std::make_shared<const solution>(solve(*given))};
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
      else if (given.seats[here->seat] == policy::at_random)
        game.play(at, static_cast<int>(draws.below(here->ways.size())));
      else
        game.play(at, advice.best_move(reinterpret_cast<const std::byte*>(&at)));
    }
    wins += objective{.what = objective::kind::wins, .at_stake = given.at_stake.get()}.at_ending(
        {given.rules.teams.with_partners(board[at.place].winners)});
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
    ASSERT_NEAR(odds.wins[seat], plain.at_start({objective::kind::wins, seat}), reach);
  ASSERT_NEAR(odds.means.at(measure::length()), plain.at_start({objective::kind::turns}), reach);
  ASSERT_EQ(odds.means.contains(measure::points(0)), given.rules.code->scores_points);
  if (given.rules.code->scores_points) {
    ASSERT_NEAR(odds.means.at(measure::points(0)), plain.at_start({objective::kind::points}), reach);
  }
  for (int seat = 0; given.rules.code->has_payoffs && seat < std::ssize(odds.wins); ++seat)
    ASSERT_NEAR(odds.means.at(measure::payoff(seat)), plain.at_start({objective::kind::payoff, seat}), reach);
  ASSERT_EQ(solved_on(given, 3).found->values, solved.found->values);
  constexpr int games = 1'000;
  ASSERT_NEAR(simulated_wins(board, solved, games), odds.wins[0],
              5 * std::sqrt(odds.wins[0] * (1 - odds.wins[0]) / games) + 2.0 / games);

  advisor advice{solved};
  advisor asked_singly{solved};
  advice.visit_choices(given.objectives[0].seat,
                       [&](const std::byte* state, detail::move_index move, double /*value*/) {
                         EXPECT_EQ(move, plain.best_way(detail::bytes_as<board_game::state>(state).place));
                         EXPECT_EQ(move, asked_singly.best_move(state));
                       });
}

TEST(turn_solver, agrees_with_value_iteration_on_perfect_play) {
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const int seats = seed % 3 == 0 ? 1 : 2;
    std::vector<square> board = made_up_board(seed, seats);
    expect_agreement(board, perfect_play(rules_for(board_game{.board = board}, seats, aim::to_win)));
    if (seats > 1) continue;
    expect_agreement(board, perfect_play(rules_for(game_for_points{{.board = board}}, 1, aim::most_points)));
    for (square& each : board) each.winners = 1; // so that only the turns count
    expect_agreement(board, perfect_play(rules_for(game_for_points{{.board = board}}, 1, aim::fewest_turns)));
  }
}

TEST(turn_solver, agrees_with_value_iteration_on_a_best_response_at_any_seats) {
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const int seats = 2 + static_cast<int>(seed % 3);
    const int own = static_cast<int>(seed / 3 % seats);
    const std::vector<square> board = made_up_board(seed, seats);
    problem given = problem_for(rules_for(board_game{.board = board}, seats, aim::to_win), own);
    for (int seat = 0; seat < seats; ++seat)
      given.seats.push_back(seat == own     ? policy::maximises
                            : seat % 2 == 0 ? policy::is_asked
                                            : policy::at_random);
    expect_agreement(board, given);
  }
}

/// At most `teams` of them, of any sizes.
team_sheet made_up_teams(std::uint64_t seed, int seats, int teams) {
  detail::random_stream draws{~seed};
  std::vector<int> labels(seats);
  for (int& each : labels) each = static_cast<int>(draws.below(teams));
  return team_sheet{labels};
}

/// Pays the first team at random, and the others what `to_others` makes of that.
void add_payoffs(std::vector<square>& board, std::uint64_t seed, int seats, const team_sheet& teams,
                 auto to_others) {
  detail::random_stream draws{seed + 1};
  for (square& each : board) {
    const int to_first = static_cast<int>(draws.below(21)) - 10;
    for (int seat = 0; seat < seats; ++seat)
      each.payoffs[seat] =
          teams.captain_of(seat) == 0 ? to_first : to_others(to_first, teams.captain_of(seat));
  }
}

TEST(turn_solver, agrees_with_value_iteration_on_perfect_play_by_teams_and_for_payoffs) {
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const int seats = 1 + static_cast<int>(seed % 4);
    const team_sheet teams = made_up_teams(seed, seats, 2);
    std::vector<square> board = made_up_board(seed, seats);
    expect_agreement(board, perfect_play(rules_for(board_game{.board = board}, seats, aim::to_win, teams)));
    add_payoffs(board, seed, seats, teams, [](int to_first, int /*captain*/) { return 3 - to_first; });
    expect_agreement(board,
                     perfect_play(rules_for(board_game{.board = board}, seats, aim::most_payoff, teams)));
  }
}

TEST(turn_solver, agrees_with_value_iteration_on_a_best_response_for_any_teams_and_payoffs) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const int own = static_cast<int>(seed % 4);
    const team_sheet teams = made_up_teams(seed, 4, 3);
    std::vector<square> board = made_up_board(seed, 4);
    add_payoffs(board, seed, 4, teams,
                [](int to_first, int captain) { return to_first * to_first % 7 - captain; });
    for (const aim wanted : {aim::to_win, aim::most_payoff}) {
      problem given = problem_for(rules_for(board_game{.board = board}, 4, wanted, teams), own);
      given.seats = {policy::is_asked, policy::at_random, policy::is_asked, policy::at_random};
      given.seats[own] = policy::maximises;
      expect_agreement(board, given);
    }
  }
}

TEST(turn_solver, agrees_with_value_iteration_on_the_means_of_notes) {
  for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<square> board = made_up_board(seed, 2);
    problem played = problem_for(rules_for(board_game{.board = board}, 2, aim::to_win), 0);
    played.seats = {policy::is_asked, policy::at_random};
    table_odds odds = odds_of_notes(to_run_on(played, 1));
    EXPECT_LT(odds.error, 1e-7);
    EXPECT_EQ(odds_of_notes(to_run_on(played, 3)).means, odds.means);
    plain_solver plain{board, played};
    for (const measure& note : {measure{"gains", 0}, {"gains", 1}, {"steps"}, {"rare"}})
      EXPECT_NEAR(odds.means[note], plain.mean_of(note), odds.error + 1e-12) << note.name;
  }
}

/// The second seat chooses between two endings.
problem duel_for(const seat_numbers& one, const seat_numbers& other, const std::vector<int>& labels) {
  const std::vector<square> board{
      {.seat = 1, .is_choice = true, .ways = {{1, 1, 0}, {2, 1, 0}}}, {.payoffs = one}, {.payoffs = other}};
  return perfect_play(rules_for(board_game{.board = board}, static_cast<int>(labels.size()), aim::most_payoff,
                                team_sheet{labels}));
}

TEST(turn_solver, takes_payoffs_whose_sum_is_constant_over_the_seats_or_over_the_teams) {
  const auto worth_to_second = [](const problem& given) {
    advisor advice{solved_on(given, 1)};
    const board_game::state start{};
    return advice.worth_to(1, advice.value_of(reinterpret_cast<const std::byte*>(&start)));
  };
  EXPECT_NEAR(worth_to_second(duel_for({6, -2, -2, -2}, {-3, 1, 1, 1}, {0, 1, 1, 1})), 1, 1e-12);
  EXPECT_NEAR(worth_to_second(duel_for({2, 8, 8, 8}, {7, 3, 3, 3}, {0, 1, 1, 1})), 8, 1e-12);
  EXPECT_THROW(worth_to_second(duel_for({2, 0}, {0, 3}, {0, 1})), bad_input);
}

TEST(turn_solver, has_bounds_that_hold_to_less_than_the_rounding_of_a_double) {
  constexpr real slack = 1e-17; // for the rounding of `plain_solver` itself
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<square> board = made_up_board(seed, seed % 2 == 0 ? 1 : 2);
    const problem given =
        seed % 2 == 0 ? perfect_play(rules_for(game_for_points{{.board = board}}, 1, aim::most_points))
                      : perfect_play(rules_for(board_game{.board = board}, 2, aim::to_win));
    const std::vector<bounds> found = solved_on(given, 1).found->at_start;
    plain_solver plain{board, given};
    for (std::size_t i = 0; i < found.size(); ++i) {
      const real truth = plain.at_start(given.objectives[i]);
      EXPECT_LE(lower(found[i]) - truth, slack) << "objective " << i;
      EXPECT_LE(truth - upper(found[i]), slack) << "objective " << i;
    }
  }
}

/// Any way may lead anywhere, so there are loops that a player can stay in, and some that no one can leave.
/// Only a way to an ending gains points.
std::vector<square> board_with_loops(std::uint64_t seed, int seats) {
  constexpr int inner = 7;
  detail::random_stream draws{seed};
  const auto from = [&](int first, int end) { return first + static_cast<int>(draws.below(end - first)); };
  std::vector<square> board;
  for (int place = 0; place < inner; ++place) {
    square& added = board.emplace_back(square{from(0, seats), from(0, 3) > 0, from(0, 2) == 0});
    for (int ways = from(1, 4); ways > 0; --ways) {
      const int to = from(0, added.is_choice ? inner + 1 : inner + endings);
      added.ways.push_back({to, from(1, 5), to < inner ? std::min(from(-2, 4), 0) : from(-5, 10)});
    }
  }
  for (int ending = 0; ending < endings; ++ending)
    board.push_back({.winners = static_cast<unsigned>(from(0, 1 << seats))});
  return board;
}

/// The way that is taken from each square that has a choice.
using board_policy = std::vector<int>;

struct prospect {
  double wins = 0; // of the first seat
  double no_winner = 0;
  double endless = 0;
  double turns = 0;
  double points = 0;
};

/// The prospect from each square under that policy, by Gauss-Jordan elimination.
std::vector<prospect> prospects_of(const std::vector<square>& board, const board_policy& taken) {
  const std::size_t size = board.size();
  enum { wins, no_winner, endless, turns, points, objectives };
  // A row has the chance of going to each square, and then what is gained for each objective.
  std::vector rows(size, std::vector<double>(size + objectives));
  for (std::size_t place = 0; place < size; ++place) {
    const square& here = board[place];
    double* const gained = &rows[place][size];
    if (here.ways.empty()) {
      gained[wins] = (here.winners & 1) * 1.0 / std::max(std::popcount(here.winners), 1);
      gained[no_winner] = here.winners == 0;
    }
    const auto ways = here.is_choice ? std::span{here.ways}.subspan(taken[place], 1) : std::span{here.ways};
    double weights = 0;
    for (const square::way& each : ways) weights += each.weight;
    for (const square::way& each : ways) {
      rows[place][each.to] += each.weight / weights;
      gained[turns] += each.weight / weights * (board[each.to].starts_turn && !board[each.to].ways.empty());
      gained[points] += each.weight / weights * each.points;
    }
  }
  for (std::size_t place = 0; place < size; ++place) {
    std::vector<double>& own = rows[place];
    const double leaving = 1 - std::exchange(own[place], 0);
    for (double& each : own) each = leaving > 1e-9 ? each / leaving : 0;
    if (leaving <= 1e-9) own[size + no_winner] = own[size + endless] = 1;
    for (std::vector<double>& other : rows) {
      const double share = std::exchange(other[place], 0);
      for (std::size_t i = 0; i < own.size(); ++i) other[i] += share * own[i];
    }
  }
  std::vector<prospect> all;
  for (const std::vector<double>& row : rows) {
    const double* const found = &row[size];
    all.push_back({found[wins], found[no_winner], found[endless], found[turns], found[points]});
  }
  return all;
}

/// Every policy that differs from `others` only in the choices of that seat.
std::vector<board_policy> policies_of(const std::vector<square>& board, int seat,
                                      const board_policy& others) {
  std::vector<board_policy> all{others};
  for (std::size_t place = 0; place < board.size(); ++place) {
    if (!board[place].is_choice || board[place].seat != seat) continue;
    for (const board_policy& each : std::exchange(all, {}))
      for (int way = 0; way < std::ssize(board[place].ways); ++way) all.emplace_back(each)[place] = way;
  }
  return all;
}

/// Returns nothing if the game is refused. The odds must be those of the moves that the advisor makes.
std::optional<table_odds> checked_odds(const std::vector<square>& board, const problem& given) {
  std::optional<solved_game> solved;
  try {
    solved = solved_on(given, 1);
  } catch (const bad_input& reason) {
    EXPECT_NE(std::string{reason.what()}.find("might never end"), std::string::npos);
    return std::nullopt;
  }
  board_policy made(board.size());
  advisor advice{*solved};
  for (int seat = 0; seat < std::ssize(given.seats); ++seat)
    advisor{*solved}.visit_choices(seat,
                                   [&](const std::byte* state, detail::move_index move, double /*value*/) {
                                     made[detail::bytes_as<board_game::state>(state).place] = move;
                                     EXPECT_EQ(advice.moves_best_first(state)[0], move);
                                   });
  const prospect played = prospects_of(board, made)[0];
  table_odds odds = odds_of(given, *solved->found);
  const double reach = odds.error + 1e-11;
  EXPECT_EQ(played.endless, 0);
  EXPECT_NEAR(odds.wins[0], played.wins, reach);
  EXPECT_NEAR(odds.means.at(measure::length()), played.turns + 1, reach + 1e-11 * played.turns);
  if (given.rules.code->scores_points) {
    EXPECT_NEAR(odds.means.at(measure::points(0)), played.points, reach);
  }
  return odds;
}

std::optional<table_odds> odds_of_perfect_play(const std::vector<square>& board, int seats) {
  return checked_odds(board, perfect_play(rules_for(board_game{.board = board}, seats, aim::to_win)));
}

bool is_better(aim alone, const prospect& one, const prospect& other) {
  const auto merits = [&](const prospect& of) {
    return std::array{alone == aim::most_points ? 0 : of.wins, -of.endless,
                      alone == aim::most_points ? of.points : -of.turns};
  };
  for (std::size_t i = 0; i < 3; ++i)
    if (const double lead = merits(one)[i] - merits(other)[i]; std::abs(lead) > 1e-9) return lead > 0;
  return false;
}

TEST(turn_solver, finds_the_best_of_all_policies_for_a_player_alone_among_loops) {
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    const std::vector<square> board = board_with_loops(seed, 1);
    std::vector<prospect> all;
    for (const board_policy& each : policies_of(board, 0, board_policy(board.size())))
      all.push_back(prospects_of(board, each)[0]);
    for (const aim alone : {aim::to_win, aim::most_points, aim::fewest_turns}) {
      SCOPED_TRACE(std::to_string(seed) + " for aim " + std::to_string(static_cast<int>(alone)));
      prospect best = all[0];
      for (const prospect& each : all)
        if (is_better(alone, each, best)) best = each;
      const auto odds =
          checked_odds(board, perfect_play(rules_for(game_for_points{{.board = board}}, 1, alone)));
      ASSERT_EQ(odds.has_value(), best.endless == 0);
      if (!odds) continue;
      EXPECT_LT(odds->error, 1e-7);
      const auto [found, right] = alone == aim::most_points
                                      ? std::pair{odds->means.at(measure::points(0)), best.points}
                                      : std::pair{odds->wins[0], best.wins};
      EXPECT_NEAR(found, right, odds->error + 1e-11);
      if (alone != aim::fewest_turns) continue;
      EXPECT_NEAR(odds->means.at(measure::length()), best.turns + 1, odds->error + 1e-11);
    }
  }
}

/// What each square is worth to the first seat, against the best answer. A game that never ends is a draw.
std::vector<double> maximin_values(const std::vector<square>& board) {
  std::vector<double> values(board.size(), 0);
  for (const board_policy& first : policies_of(board, 0, board_policy(board.size()))) {
    std::vector<double> assured(board.size(), 1);
    for (const board_policy& both : policies_of(board, 1, first))
      for (std::size_t place = 0; const prospect& each : prospects_of(board, both)) {
        assured[place] = std::min(assured[place], each.wins + each.no_winner / 2);
        ++place;
      }
    for (std::size_t place = 0; place < board.size(); ++place)
      values[place] = std::max(values[place], assured[place]);
  }
  return values;
}

TEST(turn_solver, finds_the_value_of_a_game_for_two_among_loops) {
  // On the first board Newton's method overflows. On the second a player can walk into a trap in its own
  // component.
  std::vector<std::uint64_t> seeds{8'916, 21'511};
  for (std::uint64_t seed = 0; seed < 600; ++seed) seeds.push_back(seed);
  for (const std::uint64_t seed : seeds) {
    SCOPED_TRACE(seed);
    const std::vector<square> board = board_with_loops(seed, 2);
    const std::vector<double> values = maximin_values(board);
    const auto gives_nothing_away = [&](const board_policy& both) {
      for (std::size_t place = 0; place < board.size(); ++place)
        if (board[place].is_choice &&
            std::abs(values[board[place].ways[both[place]].to] - values[place]) > 1e-9)
          return false;
      return true;
    };
    bool can_end = false;
    for (const board_policy& first : policies_of(board, 0, board_policy(board.size())))
      for (const board_policy& both : policies_of(board, 1, first))
        can_end = can_end || (gives_nothing_away(both) && prospects_of(board, both)[0].endless == 0);

    const auto odds = odds_of_perfect_play(board, 2);
    ASSERT_EQ(odds.has_value(), can_end);
    if (!odds) continue;
    EXPECT_LT(odds->error, 1e-7);
    EXPECT_NEAR((1 + odds->wins[0] - odds->wins[1]) / 2, values[0], odds->error + 1e-11);
  }
}

// Payoffs that follow the wins must give the same game, with a draw for one that never ends.
TEST(turn_solver, finds_the_value_of_a_duel_for_payoffs_among_loops) {
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::vector<square> board = board_with_loops(seed, 2);
    for (square& each : board) {
      const int lead = static_cast<int>(each.winners & 1) - static_cast<int>(each.winners >> 1);
      each.payoffs = {20 + 5 * lead, 20 - 5 * lead};
    }
    const auto for_wins = odds_of_perfect_play(board, 2);
    const auto for_payoffs =
        checked_odds(board, perfect_play(rules_for(board_game{.board = board}, 2, aim::most_payoff)));
    ASSERT_EQ(for_payoffs.has_value(), for_wins.has_value());
    if (!for_wins) continue;
    EXPECT_NEAR(for_payoffs->means.at(measure::payoff(0)), 20 + 5 * (for_wins->wins[0] - for_wins->wins[1]),
                1e-8);
  }
}

TEST(turn_solver, makes_a_losing_bet_alone_rather_than_wait_for_ever) {
  const std::vector<square> board{
      {.is_choice = true, .ways = {{0, 1, 0}, {1, 1, 0}, {2, 1, 0}}}, {.payoffs = {-5}}, {.payoffs = {-2}}};
  const auto odds =
      checked_odds(board, perfect_play(rules_for(board_game{.board = board}, 1, aim::most_payoff)));
  EXPECT_NEAR(odds.value_or(table_odds{}).means.at(measure::payoff(0)), -2, 1e-11);
}

TEST(turn_solver, does_not_wait_for_ever_where_waiting_costs_nothing) {
  const std::vector<square> board{{.is_choice = true, .ways = {{1, 1, 0}, {2, 1, 0}}},
                                  {.ways = {{0, 1, 0}}},
                                  {.ways = {{3, 1, 0}, {4, 2, 0}}},
                                  {.winners = 1},
                                  {.winners = 0}};
  EXPECT_NEAR(odds_of_perfect_play(board, 1).value_or(table_odds{{0}}).wins[0], 1.0 / 3, 1e-12);
}

TEST(turn_solver, lets_only_the_loser_stall_whatever_the_order_of_its_moves) {
  for (const int first : {0, 1}) {
    const square pass_or_end{.seat = 1, .is_choice = true, .ways = {{first, 1, 0}, {1 - first, 1, 0}}};
    EXPECT_FALSE(odds_of_perfect_play({pass_or_end, {.winners = 1}}, 2));
    EXPECT_NEAR(odds_of_perfect_play({pass_or_end, {.winners = 2}}, 2).value_or(table_odds{{0, 0}}).wins[1],
                1, 1e-11);
  }
}

TEST(turn_solver, has_bounds_that_cover_a_near_tie_which_is_played_over_and_over) {
  const std::vector<square> board{{.is_choice = true, .ways = {{1, 1, 0}, {3, 1, 0}}},
                                  {.ways = {{0, 9'999, 0}, {2, 1, 0}}},
                                  {.ways = {{4, 4'999'992, 0}, {5, 5'000'008, 0}}},
                                  {.ways = {{4, 1, 0}, {5, 1, 0}}},
                                  {.winners = 1},
                                  {.winners = 2}};
  const table_odds odds = odds_of_perfect_play(board, 2).value_or(table_odds{{0}});
  for (const double chance : {0.5, 0.4999992}) EXPECT_NEAR(odds.wins[0], chance, odds.error);
  EXPECT_LT(odds.error, 1e-3);
}

TEST(turn_solver, refuses_a_loop_that_scores_points_for_ever) {
  const std::vector<square> board{{.is_choice = true, .ways = {{2, 1, 5}, {1, 1, 0}}},
                                  {.is_choice = true, .ways = {{2, 1, 0}, {1, 1, 1}}},
                                  {.winners = 1}};
  EXPECT_FALSE(
      checked_odds(board, perfect_play(rules_for(game_for_points{{.board = board}}, 1, aim::most_points))));
}

TEST(solution_bytes, keep_every_objective) {
  const std::vector<square> board{{.is_choice = true, .ways = {{1, 1, 0}, {2, 1, 0}}},
                                  {.winners = 0},
                                  {.ways = {{3, 1, 0}}},
                                  {.winners = 1}};
  const auto [given, found] =
      solved_on(perfect_play(rules_for(board_game{.board = board}, 1, aim::fewest_turns)), 1);
  const solution read = from_bytes(to_bytes(*found, "key"), "key", *given).value_or(solution{state_set{1}});
  EXPECT_EQ(read.used, method::policy_iteration);
  EXPECT_EQ(read.values, found->values);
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
