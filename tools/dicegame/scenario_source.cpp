#include "tools/dicegame/scenario_source.hpp"

#include "base/text.hpp"
#include "games/turns/learned/learning.hpp"
#include "system/sandbox/file_view.hpp"
#include "system/sandbox/sandbox.hpp"
#include "tools/dicegame/output.hpp"
#include "tools/dicegame/records.hpp"
#include "tools/dicegame/request.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace dicegame::cli {
namespace {

std::string games_for_precision(const std::string& text) {
  double precision = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), precision);
  const std::string_view unit = trimmed(end);
  if (unit == "%") precision /= 100;
  // Rounding must not lift a whole number, such as 9,604 for 0.01, to the next.
  const double games = std::ceil(std::pow(1.96 / (2 * precision), 2) * (1 - 1e-14));
  if (problem != std::errc{} || !(unit.empty() || unit == "%") || !(precision > 0 && precision < 0.5) ||
      games > limits::games_in_match)
    refuse_value("--precision", text, "use a number from 0.00000004 to below 0.5, such as 0.001 or 0.1%");
  return fmt::format("{:.0f}", games);
}

std::vector<config::setting> settings_in(const flags& given) {
  std::vector<config::setting> settings;
  for (const std::string& each : given.sets) {
    const std::size_t equals = each.find('=');
    if (equals == std::string::npos) refuse_value("--set", each, "write PATH=VALUE, such as game.goal=50");
    settings.push_back({each.substr(0, equals), each.substr(equals + 1), "--set"});
  }
  if (given.precision && given.games)
    throw bad_input{"--precision sets the number of games; drop it or --games"};
  if (given.precision) settings.push_back({"games", games_for_precision(*given.precision), "--precision"});
  const auto add = [&](const char* path, const flags::text& text, const char* flag) {
    if (text) settings.push_back({path, *text, flag});
  };
  add("games", given.games, "--games");
  if (given.until_clear) settings.push_back({"until_clear", "true", "--until-clear"});
  add("seed", given.seed, "--seed");
  if (given.chosen != command::check) add("schedule", given.schedule, "--schedule");
  add("game.sides", given.sides, "--sides");
  add("game.goal", given.goal, "--goal");
  add("game.order", given.order, "--order");
  return settings;
}

bool asks_for_a_study(const flags& given) {
  bool is_study = false;
  for (const config::setting& each : settings_in(given))
    if (keyword(each.path) == "games") is_study = parse_count(each.text) != 1;
  return is_study;
}

config::purpose purpose_of(const flags& given) {
  if (given.chosen == command::odds) return config::purpose::odds;
  if (given.chosen == command::review) return config::purpose::review;
  if (given.chosen == command::host) return config::purpose::hosting;
  return asks_for_a_study(given) ? config::purpose::study : config::purpose::one_game;
}

/// The arguments after the kind of game.
flags::texts players_in(const flags& given) {
  return given.arguments.empty() ? flags::texts{}
                                 : flags::texts(given.arguments.begin() + 1, given.arguments.end());
}

flags::texts players_with_defaults(const flags& given, const catalogue& known) {
  const std::string& kind = given.arguments[0];
  flags::texts players = config::players_for(kind, players_in(given), known, purpose_of(given));
  const bool meets_search =
      players_in(given).empty() && players.front() == "human" && players.back() == "search";
  if (meets_search && !given.quiet && !turns::why_not_learned(*known.find_game(keyword(kind))))
    complain(
        "Your opponent is `search`. For a far stronger one, which first learns the game for about a minute, "
        "add the players `human learned`.");
  return players;
}

config::source source_in(const flags& given, const catalogue& known) {
  const flags::texts& words = given.arguments;
  if (given.chosen == command::race) return config::race_of(given.players);
  if (given.chosen == command::pig)
    return config::game_among("pig", words.empty() ? flags::texts{"human", "human"} : words);
  if (!names_file(given)) return config::game_among(words[0], players_with_defaults(given, known));
  if (words.size() > 1)
    throw bad_input{fmt::format("{} is a file, so it takes no players; drop {}", in_quotes(words[0]),
                                in_quotes(words[1]))};
  return config::load_file(words.front());
}

/// A file has its own rules and players. Otherwise the rules are the record's, and so by default are the
/// players.
config::source source_from_record(const flags& given, catalogue& known, const config::reading& how) {
  std::optional<config::source> written;
  if (names_file(given)) {
    written = source_in(given, known);
    config::read(*written, known, how); // for its plug-ins
  }
  const starting_point start{*given.from, known};
  const std::string& kind = facts_of(start.table.rules).kind;
  if (!written) {
    if (!given.arguments.empty() && keyword(given.arguments[0]) != kind)
      throw bad_input{fmt::format("--from: that is a game of {}; name it in place of {}", in_quotes(kind),
                                  in_quotes(given.arguments[0]))};
    flags::texts players = players_in(given);
    if (players.empty() && given.chosen == command::odds)
      players.assign(start.table.players.size(), "optimal");
    written = config::table_of(start.table, players);
  }
  config::start_from(*written, start.history, start.seed);
  return *written;
}

/// A checkpoint and a record hold the seed, and logs and pages quote other players.
void require_private_outputs(const flags& given, const player& sandboxed) {
  const flags::text earlier = given.from ? flags::text{record_in(*given.from)} : std::nullopt;
  for (const flags::text& path :
       {given.checkpoint, given.record, earlier, given.records, given.logs, given.report})
    if (path && file_view{*sandboxed.plays->command}.shows(*path))
      throw bad_input{fmt::format("{} could read {} from its sandbox; choose another path",
                                  in_quotes(sandboxed.name), in_quotes(*path))};
}

} // namespace

bool names_file(const flags& given) {
  const command chosen = given.chosen;
  if (given.arguments.empty() || chosen == command::pig || chosen == command::play) return false;
  if (chosen != command::odds && chosen != command::review && chosen != command::host) return true;
  const std::string& word = given.arguments.front();
  std::error_code unknown;
  const bool is_there =
      std::filesystem::exists(word, unknown) && !std::filesystem::is_directory(word, unknown);
  return is_there || word == "-" || word.find_first_of("./") != std::string::npos;
}

config::checked_scenario scenario_in(const flags& given, catalogue& strategies) {
  const config::reading how{settings_in(given), !given.no_custom_code,
                            given.chosen == command::host || given.chosen == command::check, given.delay};
  config::source written =
      given.from ? source_from_record(given, strategies, how) : source_in(given, strategies);
  config::checked_scenario scenario = config::read(std::move(written), strategies, how);
  for (const std::string& warning : scenario.warnings) complain(warning);
  for (const player& each : scenario.sandboxed) require_private_outputs(given, each);
  if (!scenario.sandboxed.empty()) require_sandbox();
  return scenario;
}

} // namespace dicegame::cli
