// What is to be played. A scenario is read into these values, and everything else works from them.
#pragma once

#include "base/fingerprint.hpp"
#include "base/limits.hpp"
#include "base/program.hpp"
#include "base/value.hpp"
#include "games/game.hpp"
#include "games/tally.hpp"

#include <dicegame/strategy.hpp>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dicegame {

/// Who takes a seat at a live table. A scenario has only seats for `anyone`.
enum class guest_role : std::uint8_t { none, anyone, human, bot };

/// The options of the strategy `learned` that decide what it learns.
struct learning_options {
  double effort = 1;
  int seed = 0;
};

/// Everything about a player but its name. The players of one entry with `count` share it.
struct player_settings {
  std::string strategy; // as the catalogue spells it, or "program"
  value options;        // a table, with the defaults

  // A player has one of these two, or neither if it is a guest or its strategy is known only to its node.
  std::shared_ptr<const detail::strategy> code;
  std::optional<program> command;

  code_version origin = {};
  detail::option_values code_options;    // `options`, as `code->make` takes them
  std::vector<int> weights;              // of a race die, once checked; none if it is fair
  bool custom = false;                   // not built in
  bool pure = false;                     // its answers depend on the question alone
  bool takes_one_game_at_a_time = false; // from start to end, as the author of a function assumes
  double mistakes = 0;                   // the share of the moves of `optimal` or `learned` that are random
  double pace = 1;
  std::chrono::microseconds latency{0}; // of each message, each way, under a schedule
  std::chrono::microseconds jitter{0};  // the most that a draw adds to that

  std::chrono::microseconds timeout = limits::default_timeout;
  std::optional<std::chrono::microseconds> time_budget;
  std::string node; // where it is seated, if not here
  bool isolate = false;
  guest_role guest = guest_role::none;

  bool is(detail::form kind) const { return code != nullptr && code->kind == kind; }
  bool is_guest() const { return guest != guest_role::none; }
  bool is_human() const { return is(detail::form::human) || guest == guest_role::human; }
  bool is_solved() const { return is(detail::form::optimal) || is(detail::form::best_response); }
  bool is_perfect() const { return is(detail::form::optimal) && mistakes == 0; }
  /// Whether it solves or learns the game before it plays.
  bool prepares() const { return is_solved() || is(detail::form::learned); }
  /// Whether its move in any position is known, or else the chance of each move.
  bool has_known_moves() const { return pure || is(detail::form::random) || mistakes > 0; }
  /// Nothing unless it is `learned`. It goes by the options, which a stored player has too.
  std::optional<learning_options> learning() const;
  bool hears_endings() const { return command ? command->results : code != nullptr && code->traits.endings; }
  bool may_keep_state() const { return custom && !pure; }
  bool is_elsewhere() const { return isolate || !node.empty(); }
  bool is_in_another_process() const { return command || is_elsewhere(); }
};

struct player {
  std::string name;
  std::shared_ptr<const player_settings> plays;
};

/// What the tallies of a turn game hold beside its figures. Either costs speed, so it must be asked for.
enum class listing : std::uint8_t { nothing, games, moves };

/// A seeded order in which all the messages of a table are delivered, on a virtual clock.
struct schedule {
  std::optional<std::uint64_t> number = {}; // by default the match's seed
  std::chrono::microseconds delay{0};       // of an average throw
};

/// The same players and rules, `games` times.
struct match {
  std::uint64_t id = 0;
  value parameters; // a table from each swept path to its value here
  game_rules rules;
  seating order = seating::fixed;
  std::uint64_t seed = 0;
  std::uint64_t games = 1;
  std::vector<player> players;
  bool until_clear = false; // it stops once one of its two players is clearly the better
  listing listed = listing::nothing;
  std::optional<schedule> scheduled = {};

  std::size_t games_in_set() const { return dicegame::games_in_set(order, players.size()); }

  /// If it lists its games, no range crosses a multiple of this.
  std::uint64_t listed_stretch() const {
    return limits::listed_games_in_range / games_in_set() * games_in_set();
  }

  /// How many of the players, from the first on, start some of its games.
  int starters() const { return order == seating::fixed ? 1 : static_cast<int>(players.size()); }
  int seat_of(int first_player, int player) const {
    return player - first_player + (player < first_player ? static_cast<int>(players.size()) : 0);
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(players.size());
    for (const player& each : players) all.push_back(each.name);
    return all;
  }

  std::vector<double> paces() const {
    std::vector<double> all;
    all.reserve(players.size());
    for (const player& each : players) all.push_back(each.plays->pace);
    return all;
  }

  /// A seat without partners counts as one.
  std::size_t team_count() const { return teams_of(rules).count_at(players.size()); }
  aim judged_by() const { return aim_of(rules, players.size()); }

  /// The width of each bucket in the histogram of its games' lengths, or 0 if the buckets grow.
  std::uint32_t bucket_size() const {
    return std::visit([this](const auto& game) { return bucket_width(game, players.size()); }, rules);
  }

  /// A bit for each of the first 32 players that passes.
  std::uint32_t seats_of(auto test) const {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(players.size(), 32); ++i)
      bits |= test(*players[i].plays) ? 1U << i : 0;
    return bits;
  }

  /// Whether a game may go otherwise for those that came before it. Under a schedule, even a pure actor's
  /// helpers may have messages left.
  bool has_memory(const player_settings& plays) const {
    return plays.may_keep_state() || (scheduled && plays.is(detail::form::actor));
  }
  bool has_memory() const {
    return has([this](const player_settings& plays) { return has_memory(plays); });
  }

  /// Whether its screen must keep back what some seats know.
  bool keeps_secrets_from_humans() const {
    return facts_of(rules).has_secrets && has(std::mem_fn(&player_settings::is_human));
  }

  /// The options of its first `learned`, or else the defaults. An estimate then need not learn the game
  /// again.
  learning_options learning() const;

  bool has(auto test) const {
    return std::ranges::any_of(players, [&](const player& each) { return test(*each.plays); });
  }
};

/// Which point of a sweep is the best.
enum class criterion { wins, fairest, shortest };
inline const std::string criterion_names[] = {"wins", "fairest", "shortest"};

/// All the matches of a scenario. They are made on demand, because there may be a million.
///
/// Ids run through the tournament's tables at the sweep's first point, then at its second, and so on.
struct plan {
  std::string title;
  std::string scenario_text; // TOML that gives this plan again, seed included
  std::uint64_t seed = 0;
  std::uint64_t matches = 1;
  std::uint64_t matches_per_point = 1;
  std::size_t entrants = 0; // all its players, of whom a tournament seats some in each match
  bool is_tournament = false;
  criterion best = criterion::wins;
  std::vector<std::string> swept;                  // paths
  std::function<match(std::uint64_t id)> match_at; // quick, and safe on any thread

  std::shared_ptr<const match> shared_match(std::uint64_t id) const {
    return std::make_shared<const match>(match_at(id));
  }
};

} // namespace dicegame
