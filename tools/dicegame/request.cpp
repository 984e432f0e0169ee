#include "tools/dicegame/request.hpp"

#include "base/text.hpp"
#include "config/plugins.hpp"
#include "games/instruction_set.hpp"
#include "games/turns/learned/learning.hpp"
#include "runs/each_game.hpp"
#include "system/threads.hpp"
#include "tools/dicegame/flags.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/output.hpp"
#include "tools/dicegame/player_files.hpp"
#include "tools/dicegame/progress.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

std::size_t choice_in(const char* flag, const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, keyword(text));
  if (found == choices.end()) refuse_value(flag, text, suggestion(text, choices));
  return found - choices.begin();
}

std::size_t memory_in(const std::string& text, const game_rules& game) {
  if (!std::holds_alternative<turns::rules>(game))
    throw bad_input{"--memory is for solving a turn game, and " + facts_of(game).title +
                    " has limits of its own; drop it"};
  const std::optional<std::size_t> bytes = parse_size(text);
  if (!bytes) refuse_value("--memory", text, "use a size from 1MB on, such as 500MB or 8GB");
  return *bytes;
}

learning_options estimate_in(const flags& given, const match& game) {
  if (const auto reason = turns::why_not_learned(game.rules))
    throw bad_input{"--estimate goes by `learned`, and " + *reason + "; drop it"};
  const bool is_replayed =
      given.report && given.chosen != command::host && (game.games == 1 || given.game_number);
  if (given.chosen != command::review && !given.hints && !is_replayed)
    throw bad_input{"--estimate is for --hints, a review, or the --report of one game; add one, or drop it"};
  return game.learning();
}

void choose_instruction_set(const std::string& text) {
  const auto plain = [](const std::string& name) {
    std::string word = keyword(name);
    std::erase(word, '-');
    return word;
  };
  std::vector<std::string> names;
  for (const instruction_set each : available_instruction_sets())
    if (names.emplace_back(plain(name_of(each))) == plain(text)) return use_instruction_set(each);
  refuse_value("--instruction-set", text, "this CPU has " + listed(names));
}

} // namespace

void refuse_value(const char* flag, const std::string& text, const std::string& remedy) {
  throw bad_input{fmt::format("{} cannot be {}; {}", flag, in_quotes(text), remedy)};
}

std::uint64_t count_in(const char* flag, const std::string& text, std::uint64_t lowest,
                       std::uint64_t highest) {
  const std::optional<std::uint64_t> count = parse_count(text);
  if (!count || *count < lowest || *count > highest)
    refuse_value(flag, text, fmt::format("use a whole number from {} to {}", lowest, grouped(highest)));
  return *count;
}

address address_in(const char* flag, const std::string& text) {
  const std::optional<address> where = parse_address(text);
  if (!where) refuse_value(flag, text, "write HOST:PORT, such as 127.0.0.1:4242");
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
    refuse_value(
        "--delay", *given.delay,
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
      choice_in("--table", *given.table,
                {"matches", "ranking", "grades", "seats", "lengths", "notes", "games", "moves"}));
  const std::string name = keyword(*given.table);
  if ((table == output_format::ranking_csv || table == output_format::grades_csv) && !to_print.ranked)
    throw bad_input{"only a whole tournament has a ranking; drop --table " + name};
  if (table >= output_format::lengths_csv && !to_print.simulated)
    throw bad_input{
        fmt::format("--table {} counts games that are played; use `dicegame run`, or drop it", name)};
  if (table >= output_format::notes_csv &&
      !std::holds_alternative<turns::rules>(to_print.played.match_at(0).rules))
    throw bad_input{
        fmt::format("--table {} is for turn games; drop it, or write this game as one, from `dicegame "
                    "init game`",
                    name)};
  if (table >= output_format::notes_csv && given.exact && !given.report)
    throw bad_input{fmt::format("--table {} has no exact figures; drop --exact", name)};
  if (listing_for(table) != listing::nothing && (given.chosen == command::report || given.checkpoint))
    throw bad_input{
        fmt::format("a saved result or a checkpoint does not keep the {0}; play the study in one go, "
                    "with --table {0}",
                    name)};
  return table;
}

void require_hints(const flags& given, const match& game) {
  const auto reason =
      std::visit([&](const auto& rules) { return runs::why_no_hints(rules, game); }, game.rules);
  if (reason && !given.estimate)
    throw bad_input{"--hints: " + *reason + "; " + turns::remedy_without_solving(game.rules, "drop --hints")};
}

listing listing_for(output_format format) {
  if (format == output_format::games_csv) return listing::games;
  return format == output_format::moves_csv ? listing::moves : listing::nothing;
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
  if (given.estimate)
    options.estimate = estimate_in(given, scenario.plan_with(seed).match_at(options.only_match.value_or(0)));
  if (given.batch) options.batch = count_in("--batch", *given.batch, 1, limits::batch);
  if (given.instruction_set) choose_instruction_set(*given.instruction_set);
  for (const std::string& node : given.nodes) {
    const address where = address_in("--node", node);
    if (where.port == 0) refuse_value("--node", node, "give the port that the node printed");
    if (std::ranges::count(options.nodes, where) > 0)
      refuse_value("--node", node, "it is given twice, so drop one");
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
  add(" --from", given.from);
  add(" -n", given.players);
  add(" --sides", given.sides);
  add(" --goal", given.goal);
  add(" --order", given.order);
  add(" --schedule", given.schedule);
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
