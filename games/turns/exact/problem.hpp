// What the solver of turn games is given, and what it gives back. docs/exact-odds.md outlines the method.
//
// A game is a Markov decision process, or with two opposed seats a stochastic game. The solver stores values
// only for its *kept* positions, such as those where a turn starts. All others are worked out when needed.
#pragma once

#include "games/turns/exact/bounds.hpp"
#include "games/turns/exact/state_set.hpp"
#include "games/turns/exact/yield_table.hpp"
#include "games/turns/position.hpp"
#include "games/turns/secrets/mixed_policy.hpp"

#include <dicegame/error.hpp>

#include <algorithm>
#include <optional>

namespace dicegame::turns {

/// How a game ends.
struct ending {
  /// Stands for the winners of a game that never ends. To every objective but `endless`, no one has won it.
  static constexpr unsigned never = 1U << limits::turn_game_seats;

  unsigned winners = 0;      // a bit for each seat
  std::uint32_t payoffs = 0; // the number of a yield
};

/// What a problem's objectives read beside the graphs.
struct stakes {
  team_sheet teams;
  yield_table yields = {};
};

/// A quantity whose expected value, from each position to the end of the game, is to be found. It is the sum
/// of what each step adds (`edge_worths`, in graph_valuer.cpp) and what the ending is worth (`at_ending`).
struct objective {
  enum class kind {
    wins,      // the share of the win that goes to `seat`
    no_winner, // the chance that no one wins
    endless,   // the chance that the game never ends
    payoff,    // of `seat`
    points,    // of all seats together
    turns,
    steps, // moves and throws
    note,  // the one in that `column` of the yields
  };

  kind what;
  int seat = 0;
  /// What `wins` counts for a game that no one wins, and `payoff` for one that never ends.
  double worth_of_draw = 0;
  const stakes* at_stake = nullptr; // its problem's
  std::size_t column = 0;

  double at_ending(ending end) const;
  bool is_chance() const { return what == kind::wins || what == kind::no_winner || what == kind::endless; }
  /// The other objectives add up along the way.
  bool depends_on_ending_alone() const { return is_chance() || what == kind::payoff; }
  /// Whether two teams can disagree about it. All want more points, and fewer turns.
  bool is_contested() const { return what == kind::wins || what == kind::payoff; }
};

/// How the worth of a game to the second of two opposed teams follows from its worth to the first.
struct rivalry {
  double total = 1;
  double ratio = 1;

  double to_second(double to_first) const { return total - ratio * to_first; }
  /// The worth that is the same to both.
  double even() const { return total / (1 + ratio); }
};

/// How a seat picks its moves. The solver picks them for a seat that maximises or minimises. A node of a
/// graph has the policy of its mover, and `at_random` wherever the solver has nothing to pick.
enum class policy : std::uint8_t { at_random, maximises, minimises, is_asked };

constexpr bool is_solved(policy seat) {
  return seat == policy::maximises || seat == policy::minimises;
}

struct problem {
  table_rules rules;
  std::vector<policy> seats = {};
  /// The first is the one that is maximised or minimised. The others are found for the moves that result.
  std::vector<objective> objectives = {};
  std::shared_ptr<stakes> at_stake{new stakes{rules.teams}};
  /// It then gets an objective for each note that is met, and has none for points or payoffs.
  bool is_for_notes = false;
  /// It then bounds what one seat of a duel can get. An endless game is a draw, and no reason to refuse.
  bool is_for_bound = false;
  /// By seat, or empty. A seat that plays `at_random` follows its mix, and without one it takes each move
  /// alike.
  std::vector<std::shared_ptr<const mixed_policy>> mixes = {};

  /// By seat: the share of its moves that are random, in place of its answer or its mix.
  std::array<double, limits::turn_game_seats> mistakes = {};

  /// Gets the moves of a seat that `is_asked`. It is called on any thread.
  std::function<std::vector<detail::move_index>(int seat, std::shared_ptr<const detail::turn_questions>)>
      ask = {};
  /// Runs work that calls the rules, so that the caller can watch each worker for a crash or a hang.
  /// A position that the work gives to `rules_progress::at` must outlive the work, since a fault shows it.
  std::function<void(int worker, const std::function<void(detail::rules_progress&)>&)> run_rules =
      [](int /*worker*/, const auto& work) {
        detail::rules_progress unwatched;
        work(unwatched);
      };

  int threads = 1;
  std::size_t most_bytes = 0;
  /// A solve that is only nice to have gives up after about this many calls into the rules.
  std::optional<std::uint64_t> most_work = {};

  /// Whether the solver picks the moves of any seat.
  bool has_solved_seat() const { return std::ranges::any_of(seats, is_solved); }

  /// Fills in the chance of each legal move of a seat that plays `at_random`. Throws what the rules throw.
  void weigh_random_moves(const std::byte* state, int seat, std::span<double> chances) const {
    if (mixes.empty() || mixes[seat] == nullptr)
      std::ranges::fill(chances, 1 / static_cast<double>(chances.size()));
    else
      mixes[seat]->look_up(rules.view(state, seat).data(), seat, chances);
    add_mistakes(seat, chances);
  }

  void add_mistakes(int seat, std::span<double> chances) const {
    if (mistakes[seat] == 0) return;
    for (double& each : chances)
      each = (1 - mistakes[seat]) * each + mistakes[seat] / static_cast<double>(chances.size());
  }

  /// Whether it picks moves for two teams, against each other.
  bool is_duel() const {
    return std::ranges::count(seats, policy::maximises) > 0 &&
           std::ranges::count(seats, policy::minimises) > 0;
  }

  /// Whether each edge has a reward: its points, or the number of its yield of notes.
  bool has_rewards() const { return is_for_notes || rules.code->scores_points; }
};

/// Value iteration is tried first. Policy iteration is slower, and takes over where one objective cannot
/// decide the moves: if a loop can hold the game up for ever, or if a player who aims for fewest turns can
/// lose.
enum class method { value_iteration, policy_iteration };

/// What the moves are chosen for. Each objective decides among the moves that those before it leave tied.
std::vector<objective> ranked_objectives(const problem& given, method used);

struct solution {
  state_set kept;               // the opening position has the number 0
  std::vector<double> values;   // a row for each kept position, with a value for each ranked objective
  std::vector<bounds> at_start; // of each of the problem's objectives, and then of each note
  method used = method::value_iteration;
  rivalry opposed = {}; // in a duel

  std::size_t bytes() const { return kept.bytes() + values.size() * sizeof(double); }
};

struct endless_game : bad_input {
  using bad_input::bad_input;
};

/// Throws bad_input if the game is too large, and endless_game if it might never end as these seats play it.
/// In a game with secrets it picks the moves of one seat at most, and the kept positions are then the starts
/// of rounds.
solution solve(const problem& given);

[[noreturn]] void refuse_as_too_large(const problem& given, std::uint64_t positions);
/// Inside a `catch`: turns a lack of memory, or a throw with too many outcomes, into bad_input.
[[noreturn]] void refuse_what_was_thrown(const problem& given, std::uint64_t positions);
/// For a position that play reaches, and the solver did not.
[[noreturn]] void refuse_as_unsolved();

} // namespace dicegame::turns
