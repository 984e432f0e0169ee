// `dicegame check`.
#include "base/text.hpp"
#include "config/plugins.hpp"
#include "games/turns/rules_watch.hpp"
#include "games/turns/secrecy.hpp"
#include "runs/study.hpp"
#include "runs/trials.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/results.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <cmath>
#include <set>

namespace dicegame::cli {
namespace {

std::string rough_time(double seconds) {
  return seconds < 1 ? "under a second" : "about " + spoken_duration(std::chrono::duration<double>{seconds});
}

std::string of_schedules(const runs::tried_player& tried) {
  if (tried.is_actor_elsewhere) return "; races were not looked for, since it has `isolate` or `node`";
  if (!tried.schedules) return "";
  if (*tried.schedules == 0) return "; races were not looked for, since it gets messages from other threads";
  const std::string schedules = counted(*tried.schedules, "schedule");
  if (tried.is_pure) return "; no race in " + schedules;
  return fmt::format(
      "; no failure in {}, but its answers were not compared, since it is not registered with `.pure = true`",
      schedules);
}

/// `given` has the flags of this check.
std::string verdict(const runs::tried_player& tried, flags given) {
  if (!tried.problem && given.schedule)
    return fmt::format("  {}: fine under schedule {}\n", printable(tried.name), *given.schedule);
  if (!tried.problem)
    return fmt::format("  {}: fine, {} {} a second, {} in all{}\n", printable(tried.name),
                       grouped(std::llround(tried.per_second)), tried.unit, rough_time(tried.seconds_in_run),
                       of_schedules(tried));
  std::string text =
      fmt::format("  {}: would forfeit: {}\n", printable(tried.name), printable(tried.problem->cause));
  if (!tried.problem->question.empty()) text += "    Question: " + printable(tried.problem->question) + "\n";
  if (const std::string_view tail = trimmed(tried.problem->standard_error); !tail.empty())
    for (const std::string& line : split(tail, '\n')) text += "    | " + printable(line) + "\n";
  if (!tried.failed_schedule) return text;
  given.schedule = std::to_string(*tried.failed_schedule);
  return text + fmt::format("    Repeat it: {} --players --player {}\n", printable(command_line(given, {})),
                            printable(shell_word(tried.name)));
}

exit_status try_each_player(const flags& given, const config::checked_scenario& scenario,
                            const catalogue& strategies) {
  struct findings {
    std::atomic<int> tried = 0;
    std::atomic<int> broken = 0;
  };
  catch_interruptions();
  runs::active_run current{scenario, strategies, run_settings_in(given, scenario, scenario.seed.value_or(0))};
  const auto found = std::make_shared<findings>();
  runs::trial_options options{.player = given.player, .trace = print_aside};
  if (given.schedule)
    options.schedule = count_in("--schedule", *given.schedule, 0, std::numeric_limits<std::int64_t>::max());
  const double seconds =
      runs::try_players(current, strategies, options, [found, given](const runs::tried_player& tried) {
        ++found->tried;
        if (tried.problem) ++found->broken;
        print(verdict(tried, given));
        flush();
      });
  if (current.ending == actors::engine::ending::hung)
    print("  No more players can be tried until that one is corrected.\n");
  if (!current.is_going_on()) return status_of(current);
  if (found->tried == 0 && (given.player || given.schedule))
    throw bad_input{fmt::format("there is no custom {}{} in this process to try; check the name, or drop {}",
                                given.schedule ? "actor" : "player",
                                given.player ? " called " + in_quotes(*given.player) : "",
                                given.player ? "--player" : "--schedule")};
  if (!given.player && !given.schedule)
    print(found->tried == 0 ? "  There are no custom players to try.\n"
                            : fmt::format("  The run would take {} on {}.\n", rough_time(seconds),
                                          counted(current.host->threads(), "thread")));
  return found->broken > 0 ? exit_status::forfeit_or_unfinished : exit_status::done;
}

/// Whether the game has a `starts_turn` that was true nowhere in those games. The first step counts as a turn
/// whatever it says.
bool never_starts_turn(const turns::rules& rules, std::size_t seats, const tally& counts) {
  const std::uint64_t finished = counts.games - counts.unfinished;
  if (!rules.code->marks_turns || finished == 0 || counts.total(measure::length()) != finished) return false;
  struct first_position {
    turns::table_rules rules;
    turns::rules_watch watch = {};
    detail::state_facts facts = {};
  };
  const std::shared_ptr<first_position> opening{new first_position{turns::seated(rules, seats)}};
  turns::run_watched(opening->rules, opening->watch, [opening] {
    std::vector<std::byte> state(opening->rules.code->state_bytes);
    opening->rules.game->start(state.data());
    opening->facts = opening->rules.facts_of(state.data());
  });
  return opening->facts.turn_starts == 0;
}

/// Through a `dicegame play` of its own, so that a fault comes with the command that replays it.
exit_status try_rules(const game_rules& rules, std::size_t seats, catalogue strategies) {
  const game_facts& facts = facts_of(rules);
  flags random_games{.chosen = command::play,
                     .arguments = flags::texts(seats + 1, "random"),
                     .games = std::to_string(limits::checked_games),
                     .plugins = {facts.origin.file.string()}};
  random_games.arguments.front() = facts.kind;
  const value keys = describe_game(rules);
  for (const member& each : *keys.as<value::table>())
    if (each.key != "kind")
      random_games.sets.push_back(fmt::format("game.{}={}", each.key, to_toml(each.content)));

  catch_interruptions();
  const config::checked_scenario scenario = scenario_in(random_games, strategies);
  runs::active_run current{scenario, strategies, run_settings_in(random_games, scenario, 0)};
  current.so_far.command = command_line(random_games, 0);
  current.so_far.played.match_at = [as_read = current.so_far.played.match_at](std::uint64_t id) {
    match game = as_read(id);
    std::get<turns::rules>(game.rules).audits_every_game = true;
    return game;
  };
  runs::play_study(current);
  const exit_status status = status_of(current);
  if (status == exit_status::interrupted) return status;
  const tally& counts = current.so_far.matches.at(0).counts;
  print(fmt::format("  The rules of {} held in {} at {}.\n", in_quotes(facts.kind),
                    counted(counts.games, "random game"), counted(seats, "seat")));
  if (counts.unfinished > 0)
    print(fmt::format(
        "  {} of them reached game.max_decisions unfinished; raise it, or see that the game ends.\n",
        grouped(counts.unfinished)));
  if (const auto doubt = turns::doubt_about_secrets(std::get<turns::rules>(rules), seats))
    print(fmt::format("  Warning: {}.\n", *doubt));
  if (!never_starts_turn(std::get<turns::rules>(rules), seats, counts)) return status;
  print("  But `starts_turn` was never true, so each game counts as one turn, and solving is slow; make it "
        "true where a turn begins, or drop it.\n");
  return exit_status::forfeit_or_unfinished;
}

/// A member that is misspelt or misdeclared is not used, and this is where its author can see that.
void list_members(const game_rules& rules) {
  const detail::turn_game_entry& game = *std::get<turns::rules>(rules).code;
  std::vector<std::string> used;
  for (const detail::optional_member& each : game.members)
    if (each.is_used) used.push_back(each.name);
  print(fmt::format("  Of the optional members, {} has {}.\n", in_quotes(game.name),
                    used.empty() ? "none" : listed(used)));
  for (const detail::optional_member& each : game.members)
    if (each.is_declared && !each.is_used)
      print(fmt::format("  Warning: its `{}` is not used, since it is not declared as `{}`.\n", each.name,
                        each.declaration));
}

bool comes_from(const std::filesystem::path& plugin, const code_version& origin) {
  std::error_code unknown;
  return std::filesystem::equivalent(plugin, origin.file, unknown);
}

/// "1 game and 2 strategies".
std::string contents_of(const std::filesystem::path& plugin, std::size_t games, const catalogue& known) {
  std::size_t strategies = 0;
  std::size_t actors = 0;
  for (const catalogue::entry& each : known.entries())
    if (comes_from(plugin, known.origin_of(*each)))
      ++(each->kind == detail::form::actor ? actors : strategies);
  std::vector<std::string> parts;
  if (games > 0) parts.push_back(counted(games, "game"));
  if (strategies > 0) parts.push_back(counted(strategies, "strategy", "strategies"));
  if (actors > 0) parts.push_back(counted(actors, "actor"));
  return parts.empty() ? "no game, strategy or actor" : listed(parts);
}

exit_status check_plugin(const flags& given) {
  if (given.no_custom_code) throw bad_input{"a plug-in is custom code; drop it or --no-custom-code"};
  if (given.try_players || !given.sets.empty() || given.games || given.precision)
    throw bad_input{"a plug-in is checked as it is; to change its options or try its players, check a "
                    "scenario that names it"};
  catalogue strategies = catalogue_in(given);
  const std::string& plugin = given.arguments.front();
  config::load_plugin(strategies, plugin);
  std::vector<game_rules> games;
  for (const game_rules& game : strategies.games())
    if (comes_from(plugin, facts_of(game).origin)) games.push_back(game);
  print(
      fmt::format("{}: loaded, with {}\n", printable(plugin), contents_of(plugin, games.size(), strategies)));
  exit_status worst = exit_status::done;
  for (const game_rules& game : games) {
    list_members(game);
    for (const std::size_t seats : std::set{facts_of(game).fewest_seats, facts_of(game).most_seats})
      if (worst != exit_status::interrupted) worst = std::max(worst, try_rules(game, seats, strategies));
  }
  return worst;
}

exit_status check_one(const flags& given) {
  if (const std::filesystem::path file = given.arguments.front();
      config::is_cpp_source(file) || config::is_python_source(file) || file.extension() == ".so")
    return check_plugin(given);
  catalogue strategies = catalogue_in(given);
  const config::checked_scenario scenario = scenario_in(given, strategies);
  const plan planned = scenario.plan_with(0);
  const match first = planned.match_at(0);
  print(fmt::format("{}: ok, {}{} for {}\n", printable(given.arguments.front()),
                    planned.matches > 1 ? counted(planned.matches, "match", "matches") + " of " : "",
                    counted(first.games, "game"), counted(first.players.size(), "player")));
  if (scenario.has_unguarded_class)
    print("  The players of `each` run with your rights; add sandbox = true, or sandbox = false if you trust "
          "them.\n");
  exit_status of_rules = exit_status::done;
  if (facts_of(first.rules).is_custom) {
    list_members(first.rules);
    of_rules = try_rules(first.rules, first.players.size(), strategies);
  }
  if (of_rules == exit_status::interrupted || !given.try_players) return of_rules;
  return std::max(of_rules, try_each_player(given, scenario, strategies));
}

} // namespace

exit_status check(const flags& given) {
  if (!given.try_players && (given.threads || given.tls || given.logs || given.memory))
    throw bad_input{"--threads, --tls, --logs and --memory matter only with --players; add it, or drop them"};
  if (!given.try_players && (given.schedule || given.player))
    throw bad_input{"--schedule and --player matter only with --players; add it, or drop them"};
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
    } catch (const run_failure& broken) {
      complain(broken.what());
      worst = exit_status::failed;
    }
  }
  return worst;
}

} // namespace dicegame::cli
