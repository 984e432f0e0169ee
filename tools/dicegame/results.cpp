#include "tools/dicegame/results.hpp"

#include "base/output_file.hpp"
#include "formats/games_csv.hpp"
#include "games/turns/learned/learning.hpp"
#include "runs/forecast.hpp"
#include "runs/odds.hpp"
#include "runs/rerun.hpp"

#include <dicegame/error.hpp>

namespace dicegame::cli {
namespace {

/// A study writes its rows as it goes, and keeps none.
void write_rows_of_one_game(const result& played, const formats::sink& out) {
  formats::games_csv table{played.played, out};
  for (const auto& [id, played_match] : played.matches)
    if (played_match.counts.games > 0) table.add(played.played.match_at(id), played_match.counts.rows);
  table.finish();
}

} // namespace

void print_result(const flags& given, const result& played) {
  print_result(given, played, output_for(given));
}

void print_result(const flags& given, const result& played, const formats::sink& out) {
  switch (format_in(given, played)) {
    // clang-format off
  case output_format::text:        return formats::write_text(played, standard_terminal(), out);
  case output_format::json:        return formats::write_json(played, out);
  case output_format::matches_csv: return formats::write_matches_csv(played, out);
  case output_format::ranking_csv: return formats::write_ranking_csv(played, out);
  case output_format::grades_csv:  return formats::write_grades_csv(played, out);
  case output_format::seats_csv:   return formats::write_seats_csv(played, out);
  case output_format::lengths_csv: return formats::write_lengths_csv(played, out);
  case output_format::notes_csv:   return formats::write_notes_csv(played, out);
  case output_format::games_csv:   return write_rows_of_one_game(played, out);
  case output_format::moves_csv:   return formats::write_moves_csv(played, out);
    // clang-format on
  }
}

formats::forecaster forecaster_in(const flags& given, runs::active_run* current) {
  if (!given.estimate) return std::bind_front(runs::find_forecast, current, false);
  return [current](const formats::recorded_game& recorded, const std::vector<game_event>& events) {
    if (const auto reason = turns::why_not_learned(recorded.game.rules)) {
      complain("--estimate is not used, since it goes by `learned`, and " + *reason);
      return runs::find_forecast(current, false, recorded, events);
    }
    try {
      return runs::find_forecast(current, true, recorded, events);
    } catch (const bad_input& reason) {
      complain(std::string{"--estimate is not used, since the page has no win chances: "} + reason.what());
      throw;
    }
  };
}

void write_report(const flags& given, runs::active_run& current, const std::string& record) {
  if (!given.report) return;
  formats::report_content content{record, *given.report, runs::draw_policies(current)};
  if (record.empty())
    formats::write_json(current.so_far, [&](std::string_view part) { content.stored += part; });
  content.checker = runs::check_by_rules([&](match& stored) {
    if (current.is_going_on()) stored.rules = current.first->rules; // else the rules may be what stopped it
  });
  content.find_forecast = forecaster_in(given, &current);
  try {
    replace_file(*given.report, formats::report_page(content));
  } catch (const bad_input& problem) {
    if (current.is_going_on()) throw run_failure{std::string{"there is no report: "} + problem.what()};
    complain("there is no report, because the run stopped early");
  }
}

exit_status status_of(const runs::active_run& current) {
  if (current.failure) std::rethrow_exception(current.failure);
  if (current.ending == actors::engine::ending::interrupted) return exit_status::interrupted;
  const bool all_is_well = std::ranges::all_of(current.so_far.matches, [](const auto& each) {
    return !each.second.forfeit && each.second.counts.unfinished == 0;
  });
  return all_is_well && current.is_going_on() ? exit_status::done : exit_status::forfeit_or_unfinished;
}

} // namespace dicegame::cli
