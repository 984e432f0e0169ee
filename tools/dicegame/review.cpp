// `dicegame review`.
#include "formats/review.hpp"

#include "base/output_file.hpp"
#include "formats/page/page.hpp"
#include "runs/review.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/player_files.hpp"
#include "tools/dicegame/results.hpp"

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

} // namespace

exit_status review(const flags& given) {
  catalogue strategies = catalogue_in(given);
  flags for_scenario = given;
  for_scenario.games.reset(); // which is how many to sample
  const config::checked_scenario scenario = scenario_in(for_scenario, strategies);
  const auto format = static_cast<formats::review_writer::format>(format_in(given, {}));
  const std::uint64_t games =
      given.games ? count_in("--games", *given.games, 2, limits::review_games) : limits::usual_review_games;
  if (!scenario.plan_with(0).swept.empty())
    throw bad_input{"a review is of one set of rules and options; fix each swept path with --set"};
  const bool reports_to_folder =
      given.report && *given.report != "-" && fs::path{*given.report}.extension() != ".html";
  if (!reports_to_folder) require_safe_outputs(given, scenario.files);

  catch_interruptions();
  runs::active_run current{scenario, strategies, run_settings_in(given, scenario, scenario.seed.value_or(0))};
  const std::vector<player> players = runs::players_to_review(current.so_far.played, given.player);
  if (reports_to_folder) make_folder("--report", *given.report);

  struct findings {
    formats::review_writer writer;
    std::atomic<bool> has_forfeit_or_unfinished = false;
  };
  const std::shared_ptr<findings> found{new findings{{format, standard_terminal(), output_for(given)}}};
  runs::review_players(
      current, strategies, players, games, [found, given](const match& game, const player_review& one) {
        if (one.forfeit || one.unfinished > 0) found->has_forfeit_or_unfinished = true;
        found->writer.add(game, one);
        flush();
        if (given.report)
          replace_file(page_for(given, game.players[0].name), formats::review_page(game, one));
      });
  found->writer.finish(current.is_going_on());
  return std::max(status_of(current),
                  found->has_forfeit_or_unfinished ? exit_status::forfeit_or_unfinished : exit_status::done);
}

} // namespace dicegame::cli
