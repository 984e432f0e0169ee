// `dicegame replay` and `dicegame report`.
#include "base/output_file.hpp"
#include "config/other_files.hpp"
#include "formats/page/page.hpp"
#include "formats/stored/record.hpp"
#include "formats/stored/result.hpp"
#include "runs/odds.hpp"
#include "tools/dicegame/aliases.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/records.hpp"
#include "tools/dicegame/results.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

/// A stored file holds no policy, so it is solved again. That runs no custom code and reaches no node.
std::vector<json> policies_in(const formats::stored_run& run) {
  const bool has_solved_player =
      run.strategies.contains("optimal") || run.strategies.contains("best-response");
  if (run.kind != pig::rules{}.facts->kind || !has_solved_player) return {};
  const json left_out = formats::policy_left_out(
      "A saved file is drawn without its custom or distant players, and so without its solved ones");
  try {
    catalogue strategies;
    const config::checked_scenario scenario = config::read(
        config::load_text(run.scenario, "the saved scenario", ""), strategies, {.allow_custom_code = false});
    if (!scenario.nodes.empty() || scenario.isolates) return {left_out};
    if (run.only_match && *run.only_match >= scenario.plan_with(0).matches) return {};
    runs::active_run current{scenario, strategies, {.only_match = run.only_match}};
    return runs::draw_policies(current);
  } catch (const bad_input&) {
    return {left_out};
  }
}

formats::record_checker checker_in(const flags& given) {
  return runs::check_by_rules(code_finder_in(catalogue_in(given), [](const std::string& kind) {
    complain(fmt::format(
        "the moves are not checked, since the rules of {} are not here; add --plugin FILE to check them",
        in_quotes(kind)));
  }));
}

std::string stored_file_in(const flags& given) {
  const std::string& file = given.arguments.front();
  std::string bytes = read_file(file, limits::stored_file_bytes);
  if (const auto mistake = config::explain_scenario(file, bytes))
    throw bad_input{printable(file) + ": " + *mistake};
  return bytes;
}

result result_in(const flags& given, const std::string& stored, const catalogue& known) {
  result played;
  try {
    played = formats::read_result(formats::parse_result(stored), [&](match& game, value table) {
      config::read_stored_rules(game, std::move(table), known);
    });
    if (played.matches.empty()) throw bad_input{"its run stopped before any match had begun; run it again"};
  } catch (const bad_input& error) {
    throw bad_input{printable(given.arguments.front()) + ": " + error.what()};
  }
  if (format_in(given, played) == output_format::json)
    throw bad_input{"a saved result is JSON already; use --format text or csv"};
  return played;
}

/// Returns whether the result is partial.
bool print_again(const flags& given, const std::string& stored) {
  const result played = result_in(given, stored, catalogue_in(given));
  print_result(given, played);
  return formats::is_partial(played);
}

/// The same, as text unless another form is asked for.
bool publish(const flags& given, const std::string& stored) {
  if (formats::is_record(stored))
    throw bad_input{
        "--public is for a result, and a record gives its seed away; save one with --format json"};
  const catalogue known = catalogue_in(given);
  const result played = result_in(given, stored, known);
  const result shown = formats::public_version(played, aliases_in(given, played, known), known);
  if (given.format || !given.report) print_result(given, shown);
  if (given.report) replace_file(*given.report, formats::public_page(shown));
  return formats::is_partial(played);
}

/// Returns whether it drew a partial result.
bool draw_again(const flags& given, formats::report_content content) {
  const std::optional<formats::stored_run> run = formats::run_of(content.stored);
  content.checker = checker_in(given);
  content.find_forecast = forecaster_in(given, nullptr);
  if (run) content.policies = policies_in(*run);
  replace_file(*given.report, formats::report_page(content));
  return run && run->is_partial;
}

} // namespace

exit_status replay(const flags& given) {
  if (given.through_actors) return replay_through_actors(given);
  if (given.trace) throw bad_input{"only real actors can be traced; add --actors, or drop --trace"};
  const std::string& file = given.arguments.front();
  const formats::replayed end = formats::replay(stored_file_in(given), file, checker_in(given), print);
  return end == formats::replayed::finished || end == formats::replayed::quit
             ? exit_status::done
             : exit_status::forfeit_or_unfinished;
}

exit_status report(const flags& given) {
  if (given.aliases && !given.is_public)
    throw bad_input{"--aliases is for posting; add --public, or drop it"};
  if (!given.report && !given.format && !given.is_public)
    throw bad_input{"the page needs a name; add -o FILE.html, or --format text or csv"};
  require_safe_outputs(given);
  formats::report_content content{stored_file_in(given), given.arguments.front()};
  if (given.estimate && !(given.report && formats::is_record(content.stored)))
    throw bad_input{"--estimate is for the page of a recorded game; drop it"};
  bool is_partial = false;
  if (given.is_public) {
    is_partial = publish(given, content.stored);
  } else {
    if (given.format || given.table || given.bom) is_partial = print_again(given, content.stored);
    if (given.report) is_partial = draw_again(given, std::move(content));
  }
  if (!is_partial) return exit_status::done;
  complain(
      printable(given.arguments.front()) +
      ": PARTIAL RESULT: its run stopped early, so games are missing, and perhaps players; run it to its "
      "end before you rely on this");
  return exit_status::forfeit_or_unfinished;
}

} // namespace dicegame::cli
