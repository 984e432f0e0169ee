// A scenario on its way to a result. The program and the library both go through here.
#pragma once

#include "actors/runtime/engine.hpp"
#include "actors/study/ledger.hpp"
#include "base/address.hpp"
#include "config/scenario.hpp"
#include "formats/json.hpp"
#include "formats/results.hpp"
#include "games/review.hpp"

namespace dicegame::actors {

struct run_settings {
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> only_match = {};
  int threads = 1; // 0 leaves a study to `nodes`
  std::optional<std::size_t> batch = {};
  std::optional<std::size_t> solver_bytes = {};
  std::vector<address> nodes = {}; // that share a study
  std::optional<std::filesystem::path> tls = {};
  std::function<bool()> interrupted = {};
  std::function<void()> on_tick = {};
  std::function<void(const std::string&)> warn = [](const std::string&) {}; // called on any thread
  log_keeper log = {};
};

/// Each function below that takes one adds to its result.
struct active_run {
  /// Starts the actor system, and reaches every node. Throws bad_input or run_failure.
  active_run(const config::checked_scenario& scenario, const catalogue& strategies, run_settings chosen);

  std::uint64_t first_match() const { return options.only_match.value_or(0); }
  std::uint64_t end_match() const {
    return options.only_match ? *options.only_match + 1 : so_far.played.matches;
  }

  /// Once it is not, the result is partial and nothing more may be played.
  bool is_going_on() const { return ending == engine::ending::done && !failure; }

  /// Calls `supervising`, which returns how it ended. A run_failure is kept in `failure`, so that the result
  /// so far is not lost. Every fault of the rules ends here too. The time goes into the result.
  void attempt(const std::function<engine::ending()>& supervising);

  /// Attempts blocking `work`, which must own whatever it uses, at a table of that match. Returns the forfeit
  /// of a player that fouls or hangs there.
  std::optional<forfeit> work_at(std::shared_ptr<const match> game,
                                 std::function<void(const shared_table&)> work);

  run_settings options;
  engine::handle host;
  result so_far;
  std::shared_ptr<const match> first; // of the matches that it plays
  engine::ending ending = engine::ending::done;
  std::exception_ptr failure;
};

/// For a scenario that gives none.
std::uint64_t pick_seed();

struct study_options {
  std::map<std::uint64_t, tally> resumed = {}; // by match: its games from 0 on, or all if it needs one table
  std::function<void(const ledger&)> on_tick = {}; // on the calling thread; may throw run_failure
};

/// Plays every game of the run's matches, on its threads and nodes. A match that has already been forfeited
/// is not played, and exact figures are kept. Throws bad_input.
void play_study(active_run& current, study_options options = {});

/// Plays one game of the run's first match before an audience. Throws bad_input.
void play_single_game(active_run& current, std::uint64_t number, audience watching);

/// Solves each of the run's matches. Throws bad_input, with the reason and then `remedy`, if one cannot be
/// solved.
void solve_odds(active_run& current, const std::string& remedy);

/// A player's move and win chance in every position of the run's one match, which solve_odds has solved.
void write_policy(active_run& current, int player, const formats::sink& out);

/// For a page: the first few different solved players of the run, but none whose opponent forfeits.
std::vector<formats::json> draw_policies(active_run& current);

/// For a page: the first player's chance after each of those events of a turn game, if all play perfectly
/// from there on. Throws bad_input with the reason if that cannot be had quickly.
std::vector<double> forecast(engine& host, const match& game, std::uint64_t number,
                             const std::vector<game_event>& events);

/// The computer players, or `only` that one. Throws bad_input if there is none.
std::vector<player> players_to_review(const plan& played, const std::optional<std::string>& only);

/// Compares them with perfect play. Those that cannot be asked about every position play so many `games`. It
/// calls `show` for each, on another thread. Throws bad_input.
void review_players(active_run& current, const catalogue& strategies, std::span<const player> players,
                    std::uint64_t games, const std::function<void(const match&, const player_review&)>& show);

struct tried_player {
  std::string name;
  std::optional<forfeit> problem = {};
  double per_second = 0;
  double seconds_in_run = 0;    // its thinking in all its matches
  const char* unit = "answers"; // of `per_second`
};

/// Calls `show` for each entry with a custom player, on another thread. Returns the seconds that the run's
/// custom players would take on its threads.
double try_players(active_run& current, const catalogue& strategies,
                   const std::function<void(const tried_player&)>& show);

} // namespace dicegame::actors
