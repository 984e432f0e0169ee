// `dicegame check`.
#include "actors/active_run.hpp"
#include "base/text.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/results.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <cmath>

namespace dicegame::cli {
namespace {

std::string rough_time(double seconds) {
  return seconds < 1 ? "under a second" : "about " + spoken_duration(std::chrono::duration<double>{seconds});
}

std::string verdict(const actors::tried_player& tried) {
  if (!tried.problem)
    return fmt::format("  {}: fine, {} answers a second, {} in all\n", printable(tried.name),
                       grouped(std::llround(tried.answers_per_second)), rough_time(tried.seconds_in_run));
  std::string text =
      fmt::format("  {}: would forfeit: {}\n", printable(tried.name), printable(tried.problem->cause));
  if (!tried.problem->question.empty()) text += "    Question: " + printable(tried.problem->question) + "\n";
  if (const std::string_view tail = trimmed(tried.problem->standard_error); !tail.empty())
    for (const std::string& line : split(tail, '\n')) text += "    | " + printable(line) + "\n";
  return text;
}

exit_status try_each_player(const flags& given, const config::checked_scenario& scenario,
                            const catalogue& strategies) {
  struct findings {
    std::atomic<int> tried = 0;
    std::atomic<int> broken = 0;
  };
  catch_interruptions();
  actors::active_run current{scenario, strategies,
                             run_settings_in(given, scenario, scenario.seed.value_or(0))};
  const auto found = std::make_shared<findings>();
  const double seconds = actors::try_players(current, [found](const actors::tried_player& tried) {
    ++found->tried;
    if (tried.problem) ++found->broken;
    print(verdict(tried));
    flush();
  });
  if (current.ending == actors::engine::ending::hung)
    print("  No more players can be tried until that one is corrected.\n");
  if (!current.is_going_on()) return status_of(current);
  print(found->tried == 0 ? "  There are no custom players to try.\n"
                          : fmt::format("  The run would take {} on {}.\n", rough_time(seconds),
                                        counted(current.host->threads(), "thread")));
  return found->broken > 0 ? exit_status::forfeit_or_unfinished : exit_status::done;
}

exit_status check_one(const flags& given) {
  catalogue strategies = catalogue_in(given);
  const config::checked_scenario scenario = scenario_in(given, strategies);
  const plan planned = scenario.plan_with(0);
  const match first = planned.match_at(0);
  print(fmt::format("{}: ok, {}{} for {}\n", printable(given.arguments.front()),
                    planned.matches > 1 ? counted(planned.matches, "match", "matches") + " of " : "",
                    counted(first.games, "game"), counted(first.players.size(), "player")));
  return given.try_players ? try_each_player(given, scenario, strategies) : exit_status::done;
}

} // namespace

exit_status check(const flags& given) {
  if (!given.try_players && (given.threads || given.tls))
    throw bad_input{"--threads and --tls matter only with --players; add it, or drop them"};
  exit_status worst = exit_status::done;
  for (const std::string& file : given.arguments) {
    flags one = given;
    one.arguments = {file};
    try {
      const exit_status status = check_one(one);
      if (status == exit_status::interrupted) return status;
      if (worst == exit_status::done) worst = status;
    } catch (const bad_input& errors) {
      complain(errors.what());
      worst = exit_status::bad_input;
    }
  }
  return worst;
}

} // namespace dicegame::cli
