// `dicegame`, `dicegame pig` and `dicegame run`: one game, or a study.
#include "actors/odds.hpp"
#include "actors/pig/coach.hpp"
#include "actors/single_game.hpp"
#include "actors/study/study.hpp"
#include "base/text.hpp"
#include "tools/dicegame/checkpoint_file.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/output_files.hpp"
#include "tools/dicegame/progress.hpp"
#include "tools/dicegame/results.hpp"
#include "tools/dicegame/spectator.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

/// The first of the flags that only a single game can obey.
const char* flag_for_single_game(const flags& given) {
  return given.record  ? "--record"
         : given.trace ? "--trace"
         : given.delay ? "--delay"
         : given.hints ? "--hints"
                       : nullptr;
}

std::uint64_t game_number_in(const flags& given, const match& game) {
  if (!given.game_number) return 0;
  // A scenario of one game is the start of any longer study.
  const std::uint64_t games = game.games == 1 && !given.games ? limits::games_in_match : game.games;
  return count_in("--game-number", *given.game_number, 0, games - 1);
}

/// Whether one game is played with every message shown to a spectator. Refuses the flags that would be
/// ignored.
bool is_watched(const flags& given, const plan& planned, const match& first, output_format format) {
  const bool is_one_match = planned.matches == 1 || given.match;
  if (given.game_number && !is_one_match) throw bad_input{"--game-number needs one match; add --match ID"};
  const bool is_one_game = is_one_match && (first.games == 1 || given.game_number);
  if (!is_one_game) {
    if (const char* flag = flag_for_single_game(given))
      throw bad_input{fmt::format("{} is for a single game; add --game-number N, or drop it", flag)};
    return false;
  }
  if (given.checkpoint || !given.nodes.empty())
    throw bad_input{fmt::format("{} is for a study; add --games N, or drop it",
                                given.checkpoint ? "--checkpoint" : "--node")};
  return (format == output_format::text && !given.quiet) || flag_for_single_game(given) != nullptr ||
         given.game_number || given.report || first.has(std::mem_fn(&contender::is_human));
}

void require_watchable(const flags& given, const match& game) {
  if (given.batch && !given.game_number) throw bad_input{"--batch is for a study; add --games N, or drop it"};
  config::require_narratable(game);
  if (given.hints) actors::coach::require_possible(game);
  if (std::ranges::count(given.arguments, "-") > 0 &&
      game.has([](const contender& plays) { return plays.is_human() && plays.node.empty(); }))
    throw bad_input{"a human answers on standard input, so the scenario cannot come from there; name a file"};
  for (const player& each : game.players)
    if (given.game_number && each.plays->may_keep_state())
      throw bad_input{fmt::format(
          "--game-number cannot find a game of {}, which may play by what it has learnt in those before; "
          "drop it, or declare that player pure",
          in_quotes(each.name))};
}

void watch_one_game(const flags& given, actors::run& current, output_format format) {
  const match game = current.outcome.played.match_at(current.first_match());
  const std::uint64_t number = game_number_in(given, game);
  if (given.game_number) current.outcome.game_number = number;
  const bool narrates = format == output_format::text && !given.quiet;

  const auto watcher = std::make_shared<spectator>(given, current, number, narrates);
  actors::play_single_game(current, number, watcher->audience());
  const std::optional<fault> forfeit = current.outcome.matches[game.id].forfeit;
  watcher->finish(forfeit);

  if (!narrates || given.exact)
    print_result(current.outcome, format);
  else if (forfeit)
    print(formats::describe_forfeit(game, *forfeit, current.outcome.command));
  write_report(given, current, watcher->record());
}

void play_many_games(const flags& given, actors::run& current, output_format format,
                     std::optional<checkpoint_file>& checkpoint) {
  actors::study_options options;
  if (checkpoint) options.resumed = checkpoint->resume(current.outcome.played);
  std::optional<study_progress> shown{current.end_match() - current.first_match()};
  options.on_tick = [&](const actors::ledger& accounts) {
    shown->note(accounts);
    if (checkpoint) checkpoint->save_if_due(accounts);
  };
  actors::play_study(current, std::move(options));
  shown.reset();
  try {
    if (checkpoint) checkpoint->save(current.outcome.matches);
  } catch (const run_failure&) {
    current.failure = std::current_exception(); // the result is printed first
  }
  print_result(current.outcome, format);
  write_report(given, current);
}

} // namespace

exit_status play(const flags& given) {
  catalogue strategies = catalogue_in(given);
  const config::scenario scenario = scenario_in(given, strategies);
  require_safe_outputs(given, scenario.files);
  delay_in(given);

  std::optional<checkpoint_file> checkpoint;
  if (given.checkpoint) checkpoint.emplace(*given.checkpoint, scenario);
  std::optional<std::uint64_t> seed = scenario.seed;
  if (!seed && given.game_number)
    throw bad_input{"--game-number needs the study's seed to find its dice; add --seed N"};
  if (!seed && checkpoint) seed = checkpoint->seed();

  catch_interruptions();
  actors::run current{scenario, strategies,
                      run_options_in(given, scenario, seed ? *seed : actors::pick_seed())};
  const plan& planned = current.outcome.played;
  current.outcome.command = command_line(given, planned.seed);
  const output_format format = format_in(given, planned);
  const match first = planned.match_at(current.first_match());
  const bool watched = is_watched(given, planned, first, format);
  if (watched) require_watchable(given, first);

  if (given.exact) actors::solve_odds(current, "drop --exact, and the run will estimate them");
  if (!scenario.seed)
    print_aside(fmt::format("seed {0} (--seed {0} gives these dice again)\n", planned.seed));
  watched ? watch_one_game(given, current, format) : play_many_games(given, current, format, checkpoint);
  return status_of(current);
}

} // namespace dicegame::cli
