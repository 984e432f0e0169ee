// `dicegame`, `dicegame pig`, `dicegame play` and `dicegame run`: one game, or a study.
#include "base/text.hpp"
#include "formats/games_csv.hpp"
#include "runs/odds.hpp"
#include "runs/single_game.hpp"
#include "runs/study.hpp"
#include "tools/dicegame/checkpoint_file.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/learning_notice.hpp"
#include "tools/dicegame/progress.hpp"
#include "tools/dicegame/request.hpp"
#include "tools/dicegame/results.hpp"
#include "tools/dicegame/spectator.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

/// The first of the flags that only a single game can obey.
const char* flag_for_single_game(const flags& given, const match& game) {
  return given.record                                 ? "--record"
         : given.trace                                ? "--trace"
         : given.delay && !config::times_throws(game) ? "--delay"
         : given.hints                                ? "--hints"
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
    if (const char* flag = flag_for_single_game(given, first))
      throw bad_input{fmt::format("{} is for a single game; {}, or drop it", flag,
                                  !is_one_match        ? "add --match ID"
                                  : first.has_memory() ? "use --games 1"
                                                       : "add --game-number N")};
    return false;
  }
  if (given.checkpoint) throw bad_input{"--checkpoint is for a study; add --games N, or drop it"};
  if (!given.nodes.empty())
    throw bad_input{"--node is for a study; add --games N, or in its place seat a player there with --set "
                    "player.NAME.node=HOST:PORT"};
  return (format == output_format::text && !given.quiet) || flag_for_single_game(given, first) != nullptr ||
         given.game_number || given.report || first.has(std::mem_fn(&player_settings::is_human));
}

void require_watchable(const flags& given, const match& game) {
  if (given.batch && !given.game_number) throw bad_input{"--batch is for a study; add --games N, or drop it"};
  config::require_narratable(game);
  delay_in(given);
  if (given.hints && !game.has(std::mem_fn(&player_settings::is_human)))
    throw bad_input{"--hints: hints are for a human player; drop --hints"};
  if (given.hints) require_hints(given, game);
  if (std::ranges::count(given.arguments, "-") > 0 &&
      game.has([](const player_settings& plays) { return plays.is_human() && plays.node.empty(); }))
    throw bad_input{"a human answers on standard input, so the scenario cannot come from there; name a file"};
  for (const player& each : game.players)
    if (given.game_number && game.has_memory(*each.plays))
      throw bad_input{fmt::format(
          "--game-number cannot find a game of {}, {}", in_quotes(each.name),
          each.plays->may_keep_state()
              ? "which may play by what it has learnt in those before; drop it, or declare that player pure"
              : "since under a schedule the order of an actor's messages depends on the games before; drop "
                "it, or play without a schedule")};
}

void watch_one_game(const flags& given, runs::active_run& current, output_format format) {
  const match& game = *current.first;
  const std::uint64_t number = game_number_in(given, game);
  if (given.game_number) current.so_far.game_number = number;
  const bool narrates = format == output_format::text && !given.quiet;

  const auto watcher = std::make_shared<spectator>(given, current, number, narrates);
  runs::play_single_game(current, number, watcher->audience());
  std::optional<dicegame::forfeit>& forfeit = current.so_far.matches[game.id].forfeit;
  watcher->finish(forfeit);
  if (forfeit && game.keeps_secrets_from_humans())
    forfeit = {forfeit->player, "the cause could tell its secrets, so only a record has it; "
                                "add --record FILE, or try it with `dicegame check --players`"};

  if (!narrates || given.exact)
    print_result(given, current.so_far);
  else if (forfeit)
    print(formats::describe_forfeit(game, *forfeit, current.so_far.command));
  write_report(given, current, watcher->record());
}

/// A table of games or moves has no column for them.
void report_forfeits(const result& played) {
  for (const auto& [id, played_match] : played.matches)
    if (played_match.forfeit)
      complain(fmt::format("match {} does not count: {}", id,
                           formats::forfeit_verdict(played.played.match_at(id), *played_match.forfeit)));
}

void play_many_games(const flags& given, runs::active_run& current,
                     std::optional<checkpoint_file>& checkpoint, runs::study_options options) {
  std::shared_ptr<formats::games_csv> rows;
  if (current.first->listed == listing::games) {
    rows = std::make_shared<formats::games_csv>(current.so_far.played, output_for(given));
    options.on_rows = std::bind_front(&formats::games_csv::add, rows);
  }
  std::optional<study_progress> shown{current.end_match() - current.first_match()};
  options.on_tick = [&](const actors::ledger& accounts) {
    shown->note(accounts);
    if (checkpoint) checkpoint->save_if_due(accounts);
  };
  runs::play_study(current, std::move(options));
  shown.reset();
  if (checkpoint) checkpoint->save_at_end(current);
  rows ? rows->finish() : print_result(given, current.so_far);
  write_report(given, current);
}

} // namespace

exit_status play(const flags& given) {
  catalogue strategies = catalogue_in(given);
  const config::checked_scenario scenario = scenario_in(given, strategies);
  require_safe_outputs(given, scenario.files);

  std::optional<checkpoint_file> checkpoint;
  if (given.checkpoint) checkpoint.emplace(*given.checkpoint, scenario);
  std::optional<std::uint64_t> seed = scenario.seed;
  if (!seed && given.game_number)
    throw bad_input{"--game-number needs the study's seed to find its dice; add --seed N"};
  if (!seed && checkpoint) seed = checkpoint->seed();

  catch_interruptions();
  runs::run_settings settings = run_settings_in(given, scenario, seed ? *seed : runs::pick_seed());
  const auto shows_logs = std::make_shared<std::atomic<bool>>();
  settings.log = [shows_logs, keep = settings.log](const std::string& name, std::uint64_t id,
                                                   std::string_view lines) {
    if (keep) keep(name, id, lines);
    if (!*shows_logs || lines.empty()) return;
    for (const std::string& line : split(lines.substr(0, lines.size() - 1), '\n'))
      complain(fmt::format("{} | {}", name, line));
  };
  runs::active_run current{scenario, strategies, std::move(settings)};
  const plan& planned = current.so_far.played;
  current.so_far.command = command_line(given, planned.seed);
  if (given.delay && config::times_throws(*current.first))
    current.so_far.command += " --delay " + shell_word(*given.delay);
  const output_format format = format_in(given, current.so_far);
  if (listing_for(format) != listing::nothing) current.list(listing_for(format));
  const bool watched = is_watched(given, planned, *current.first, format);
  *shows_logs = watched && !given.quiet && !current.first->keeps_secrets_from_humans();
  if (watched) require_watchable(given, *current.first);
  if (config::has_idle_pace(*current.first) && delay_in(given).count() == 0)
    complain("pace does nothing in order of arrival, unless the throws take time; add --delay, or remove it");

  runs::study_options study;
  if (checkpoint)
    study.resumed = checkpoint->resume(planned); // which reads the players' code before any of it runs
  if (!given.quiet) tell_of_learning(current);
  if (given.exact) runs::solve_odds(current, "drop --exact, and the run will estimate them");
  const std::string seed_line =
      scenario.seed ? "" : fmt::format("seed {0} (--seed {0} gives these dice again)\n", planned.seed);
  const bool is_seed_secret = current.first->keeps_secrets_from_humans(); // until the game is over
  if (!is_seed_secret) print_aside(seed_line);
  watched ? watch_one_game(given, current, format)
          : play_many_games(given, current, checkpoint, std::move(study));
  if (is_seed_secret) print_aside(seed_line);
  if (current.first->listed != listing::nothing) report_forfeits(current.so_far);
  return status_of(current);
}

} // namespace dicegame::cli
