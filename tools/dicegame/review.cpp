// `dicegame review`.
#include "formats/review.hpp"

#include "base/output_file.hpp"
#include "config/other_files.hpp"
#include "formats/page/page.hpp"
#include "runs/review.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/player_files.hpp"
#include "tools/dicegame/records.hpp"
#include "tools/dicegame/results.hpp"

#include <dicegame/error.hpp>

#include <numeric>

namespace dicegame::cli {
namespace {

namespace fs = std::filesystem;

/// `--report` names a folder, or else the one page of `--player`, or what each page's name starts with.
fs::path page_for(const flags& given, const std::string& name) {
  fs::path place = *given.report;
  if (place.extension() != ".html") return place / file_name_for(name, ".html");
  return given.player ? place
                      : place.replace_filename(place.stem().string() + '-' + file_name_for(name, ".html"));
}

/// Makes the folder of `--report`, or checks its one page.
void prepare_report(const flags& given, const std::vector<fs::path>& inputs) {
  if (given.report && *given.report != "-" && fs::path{*given.report}.extension() != ".html")
    make_folder("--report", *given.report);
  else
    require_safe_outputs(given, inputs);
}

/// Writes each review that `find_reviews` passes to its listener.
exit_status write_reviews(const flags& given, const runs::active_run& current,
                          const std::function<void(const runs::review_listener&)>& find_reviews) {
  struct findings {
    formats::review_writer writer;
    std::atomic<bool> has_forfeit_or_unfinished = false;
  };
  const auto format = static_cast<formats::review_writer::format>(format_in(given, {}));
  const std::shared_ptr<findings> found{new findings{{format, standard_terminal(), output_for(given)}}};
  find_reviews([found, given](const match& game, const player_review& one) {
    if (one.forfeit || one.unfinished > 0) found->has_forfeit_or_unfinished = true;
    found->writer.add(game, one);
    flush();
    if (given.report) replace_file(page_for(given, game.players[0].name), formats::review_page(game, one));
  });
  found->writer.finish(current.is_going_on());
  return std::max(status_of(current),
                  found->has_forfeit_or_unfinished ? exit_status::forfeit_or_unfinished : exit_status::done);
}

exit_status review_players(const flags& given, catalogue& strategies) {
  flags for_scenario = given;
  for_scenario.games.reset(); // which is how many to sample
  const config::checked_scenario scenario = scenario_in(for_scenario, strategies);
  const std::uint64_t games =
      given.games ? count_in("--games", *given.games, 2, limits::review_games) : limits::usual_review_games;
  if (!scenario.plan_with(0).swept.empty())
    throw bad_input{"a review is of one set of rules and options; fix each swept path with --set"};

  catch_interruptions();
  runs::active_run current{scenario, strategies, run_settings_in(given, scenario, scenario.seed.value_or(0))};
  const std::vector<player> players = runs::players_to_review(current.so_far.played, given.player);
  prepare_report(given, scenario.files);
  return write_reviews(given, current, [&](const runs::review_listener& show) {
    runs::review_players(current, players, games, show);
  });
}

exit_status review_record(const flags& given, catalogue& strategies) {
  if (given.games || given.seed || given.goal || given.sides || !given.sets.empty())
    throw bad_input{"a record is reviewed as it was played; drop --games, --seed, --goal, --sides and --set"};
  const checked_record record{given.arguments.front(), strategies};
  const std::vector<std::string> names = record.header.game.names();
  std::vector<int> players(names.size());
  std::iota(players.begin(), players.end(), 0);
  if (given.player)
    players = {static_cast<int>(place_of_name(*given.player, names, "--player: no player is called"))};
  if (!facts_of(record.header.game.rules).takes_turns) throw bad_input{"the race has no moves to review"};

  // No one plays, so any strategy will do.
  const config::source table = config::table_of(record.header.game, flags::texts(names.size(), "random"));
  const config::checked_scenario scenario = config::read(table, strategies, {});
  catch_interruptions();
  runs::active_run current{scenario, strategies, run_settings_in(given, scenario, 0)};
  if (given.estimate) current.options.estimate = record.header.game.learning();
  prepare_report(given, {});
  return write_reviews(given, current, [&](const runs::review_listener& show) {
    runs::review_record(current, record.header, record.events, players, show);
  });
}

bool names_record(const flags& given) {
  std::error_code unknown;
  return given.arguments.size() == 1 && fs::is_regular_file(given.arguments[0], unknown) &&
         config::is_record(read_file(given.arguments[0], limits::stored_file_bytes));
}

} // namespace

exit_status review(const flags& given) {
  catalogue strategies = catalogue_in(given);
  format_in(given, {}); // so that a wrong one is refused before any work
  return names_record(given) ? review_record(given, strategies) : review_players(given, strategies);
}

} // namespace dicegame::cli
