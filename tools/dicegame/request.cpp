#include "tools/dicegame/request.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "config/plugins.hpp"
#include "games/instruction_set.hpp"
#include "system/threads.hpp"
#include "tools/dicegame/flags.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/output.hpp"
#include "tools/dicegame/player_files.hpp"
#include "tools/dicegame/progress.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace dicegame::cli {
namespace {

[[noreturn]] void refuse(const char* flag, const std::string& text, const std::string& remedy) {
  throw bad_input{fmt::format("{} cannot be {}; {}", flag, in_quotes(text), remedy)};
}

std::size_t choice_in(const char* flag, const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, keyword(text));
  if (found == choices.end()) refuse(flag, text, suggestion(text, choices));
  return found - choices.begin();
}

std::string games_for_precision(const std::string& text) {
  double precision = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), precision);
  const std::string_view unit = trimmed(end);
  if (unit == "%") precision /= 100;
  // Rounding must not lift a whole number, such as 9,604 for 0.01, to the next.
  const double games = std::ceil(std::pow(1.96 / (2 * precision), 2) * (1 - 1e-14));
  if (problem != std::errc{} || !(unit.empty() || unit == "%") || !(precision > 0 && precision < 0.5) ||
      games > limits::games_in_match)
    refuse("--precision", text, "use a number from 0.00000004 to below 0.5, such as 0.001 or 0.1%");
  return fmt::format("{:.0f}", games);
}

std::size_t memory_in(const std::string& text, const game_rules& game) {
  if (!std::holds_alternative<turns::rules>(game))
    throw bad_input{"--memory is for solving a turn game, and " + facts_of(game).title +
                    " has limits of its own; drop it"};
  const std::optional<std::size_t> bytes = parse_size(text);
  if (!bytes) refuse("--memory", text, "use a size from 1MB on, such as 500MB or 8GB");
  return *bytes;
}

std::vector<config::setting> settings_in(const flags& given) {
  std::vector<config::setting> settings;
  for (const std::string& each : given.sets) {
    const std::size_t equals = each.find('=');
    if (equals == std::string::npos) refuse("--set", each, "write PATH=VALUE, such as game.goal=50");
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

config::source source_in(const flags& given, const catalogue& known) {
  const flags::texts& words = given.arguments;
  if (given.chosen == command::race) return config::race_of(given.players);
  if (given.chosen == command::pig)
    return config::game_among("pig", words.empty() ? flags::texts{"human", "human"} : words);
  if (given.chosen != command::play) return config::load_file(words.front());
  return config::game_among(words[0], words.size() > 1
                                          ? flags::texts(words.begin() + 1, words.end())
                                          : config::usual_players(words[0], known, asks_for_a_study(given)));
}

void choose_instruction_set(const std::string& text) {
  const auto plain = [](const std::string& name) {
    std::string word = keyword(name);
    std::erase(word, '-');
    return word;
  };
  std::vector<std::string> names;
  for (const instruction_set each : available_instruction_sets()) {
    if (names.emplace_back(plain(name_of(each))) == plain(text)) return use_instruction_set(each);
  }
  refuse("--instruction-set", text, "this CPU has " + listed(names));
}

} // namespace

std::uint64_t count_in(const char* flag, const std::string& text, std::uint64_t lowest,
                       std::uint64_t highest) {
  const std::optional<std::uint64_t> count = parse_count(text);
  if (!count || *count < lowest || *count > highest)
    refuse(flag, text, fmt::format("use a whole number from {} to {}", lowest, grouped(highest)));
  return *count;
}

address address_in(const char* flag, const std::string& text) {
  const std::optional<address> where = parse_address(text);
  if (!where) refuse(flag, text, "write HOST:PORT, such as 127.0.0.1:4242");
  return *where;
}

int threads_in(const flags& given) {
  if (!given.threads) return usable_cores();
  return static_cast<int>(
      count_in("--threads", *given.threads, given.nodes.empty() ? 1 : 0, limits::threads));
}

std::chrono::microseconds delay_in(const flags& given) {
  if (!given.delay || given.delay == "0") return {};
  const auto delay = parse_duration(*given.delay);
  if (!delay || *delay > limits::delay)
    refuse("--delay", *given.delay,
           fmt::format("give a time with its unit, such as 300ms, of at most {}s", limits::delay.count()));
  return *delay;
}

output_format format_in(const flags& given, const result& to_print) {
  const auto format = static_cast<output_format>(
      choice_in("--format", given.format.value_or("text"), {"text", "json", "csv"}));
  if (given.bom && format != output_format::matches_csv && !given.policy)
    throw bad_input{"--bom is for a CSV; add --format csv, or drop it"};
  if (!given.table) return format;
  if (format != output_format::matches_csv)
    throw bad_input{"--table chooses what a CSV holds; add --format csv, or drop it"};
  const auto table = static_cast<output_format>(
      static_cast<std::size_t>(format) +
      choice_in("--table", *given.table, {"matches", "ranking", "grades", "seats", "lengths"}));
  if ((table == output_format::ranking_csv || table == output_format::grades_csv) && !to_print.ranked)
    throw bad_input{"only a whole tournament has a ranking; drop --table " + keyword(*given.table)};
  if (table == output_format::lengths_csv && !to_print.simulated)
    throw bad_input{"only games that are played have lengths; use `dicegame run`, or drop --table lengths"};
  return table;
}

formats::sink output_for(const flags& given) {
  return [mark = std::make_shared<std::string>(given.bom ? "\xEF\xBB\xBF" : "")](std::string_view text) {
    if (!mark->empty()) print(std::exchange(*mark, ""));
    print(text);
  };
}

catalogue catalogue_in(const flags& given) {
  if (given.no_custom_code && !given.plugins.empty())
    throw bad_input{"--plugin loads custom code; drop it or --no-custom-code"};
  catalogue strategies;
  for (const std::string& file : given.plugins) config::load_plugin(strategies, file);
  return strategies;
}

config::checked_scenario scenario_in(const flags& given, catalogue& strategies) {
  const config::reading how{settings_in(given), !given.no_custom_code};
  return config::read(source_in(given, strategies), strategies, how);
}

runs::run_settings run_settings_in(const flags& given, const config::checked_scenario& scenario,
                                   std::uint64_t seed) {
  runs::run_settings options{.seed = seed,
                             .threads = threads_in(given),
                             .tls = given.tls,
                             .interrupted = is_interrupted,
                             .on_tick = given.quiet ? nullptr : show_progress,
                             .warn = complain};
  if (given.match) options.only_match = scenario.find_match(*given.match);
  if (given.memory)
    options.solver_bytes = memory_in(*given.memory, scenario.plan_with(seed).match_at(0).rules);
  if (given.batch) options.batch = count_in("--batch", *given.batch, 1, limits::batch);
  if (given.instruction_set) choose_instruction_set(*given.instruction_set);
  for (const std::string& node : given.nodes) {
    const address where = address_in("--node", node);
    if (where.port == 0) refuse("--node", node, "give the port that the node printed");
    if (std::ranges::count(options.nodes, where) > 0)
      refuse("--node", node, "it is given twice, so drop one");
    options.nodes.push_back(where);
  }
  if (given.tls && given.nodes.empty() && scenario.nodes.empty())
    throw bad_input{"--tls is for reaching nodes, and there are none; add --node, or drop it"};
  if (given.logs && !scenario.has_programs)
    throw bad_input{"--logs is for programs and functions, and there are none here; drop it"};
  if (given.logs) options.log = logs_in(*given.logs, given.checkpoint.has_value());
  return options;
}

std::string command_line(const flags& given, std::optional<std::uint64_t> seed) {
  std::string line = invocation(given.chosen);
  const auto add = [&](const char* flag, const flags::text& text) {
    if (text) line += fmt::format("{} {}", flag, shell_word(*text));
  };
  for (const std::string& each : given.arguments)
    add("", each.size() > 1 && each.front() == '-' ? "./" + each : each);
  add(" -n", given.players);
  add(" --sides", given.sides);
  add(" --goal", given.goal);
  add(" --order", given.order);
  for (const std::string& each : given.sets) add(" --set", each);
  for (const std::string& each : given.plugins) add(" --plugin", each);
  add(" --tls", given.nodes.empty() ? given.tls : std::nullopt);
  add(" --games", given.games);
  add(" --precision", given.precision);
  if (given.until_clear) line += " --until-clear";
  if (seed) add(" --seed", std::to_string(*seed));
  return line;
}

} // namespace dicegame::cli
