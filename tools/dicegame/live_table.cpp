// `dicegame host` and `dicegame join`.
#include "actors/turns/hints.hpp"
#include "base/output_file.hpp"
#include "base/text.hpp"
#include "live/host.hpp"
#include "live/join.hpp"
#include "tools/dicegame/checkpoint_file.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/player_files.hpp"
#include "tools/dicegame/progress.hpp"
#include "tools/dicegame/results.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

std::string url_in(std::string text) {
  if (!text.ends_with('/')) text += '/';
  const std::optional<live::host_address> where = live::address_in_link(text + "CODE");
  if (!where || where->origin.find("//0.0.0.0") != std::string::npos)
    refuse_value("--url", text, "give the address that guests can reach, such as https://dice.example.org/");
  return where->origin + where->folder;
}

/// No record takes the place of another, such as that of the game before a rematch.
live::record_keeper records_in(const std::filesystem::path& folder) {
  make_folder("--records", folder);
  return [folder](const match& game, std::uint64_t game_number, const std::string& record) {
    const std::string stem = fmt::format("match-{}-game-{}", game.id, game_number);
    std::filesystem::path file = folder / (stem + ".jsonl");
    for (int copy = 2; std::filesystem::exists(file); ++copy)
      file = folder / fmt::format("{}-{}.jsonl", stem, copy);
    replace_file(file, record);
  };
}

void require_hostable(const flags& given, const config::checked_scenario& scenario, const result& to_come) {
  const match game = to_come.played.match_at(0);
  if (scenario.guest_seats.empty())
    throw bad_input{
        R"(no seat here is for a guest; give a player strategy = "guest", or use `dicegame run`)"};
  if (listing_for(format_in(given, to_come)) != listing::nothing)
    throw bad_input{
        fmt::format("a live table keeps no --table {}; drop it, and add --records DIR", *given.table)};
  if (game.order == seating::mirror && game.games > 1 && (given.records || given.delay))
    throw bad_input{"mirrored games are played in sets, and not one by one; drop --records and --delay"};
  config::require_narratable(game);
  if (!given.hints) return;
  if (!live::why_no_humans(game).empty()) throw bad_input{"no human can join this table; drop --hints"};
  require_hints(given, game);
}

live::host_options host_options_in(const flags& given) {
  live::host_options options{.listen = address_in("--listen", given.listen.value_or("127.0.0.1:0")),
                             .hints = given.hints,
                             .offers_rematch = !given.checkpoint};
  if (given.url) options.url = url_in(*given.url);
  if (given.delay) options.delay = delay_in(given);
  if (given.records) options.keep_record = records_in(*given.records);
  return options;
}

void announce(const flags& given, const config::checked_scenario& scenario, const live::host& table) {
  print_aside(fmt::format("join at {}\nwatch at {}\n", table.guests_link(), table.own_link()));
  if (given.url)
    print_aside("listening on " + to_string(table.server().reached_at()) + "\n");
  else if (table.server().is_on_loopback())
    complain("only this machine can join; for phones and laptops, add --listen 0.0.0.0:8080");
  if (scenario.seed)
    complain(
        "the seed is fixed, so a guest who knows or guesses it can foresee the dice; for a real contest, "
        "remove it");
}

/// A rematch adds its rows to the CSV, with a header only if its columns differ.
class result_printer {
public:
  explicit result_printer(const flags& given) : given_(given), out_(output_for(given)) {}

  void print(const result& played) {
    bool is_header = is_csv(format_in(given_, played));
    print_result(given_, played, [&](std::string_view piece) {
      if (!std::exchange(is_header, false) || std::exchange(header_, piece) != piece) out_(piece);
    });
    flush();
  }

private:
  const flags& given_;
  formats::sink out_;
  std::string header_;
};

/// Plays for those who have joined, and prints the result.
void play_for_guests(const flags& given, runs::active_run& current, live::host& table,
                     std::optional<checkpoint_file>& checkpoint, result_printer& printer) {
  std::map<std::uint64_t, tally> resumed;
  if (checkpoint) resumed = checkpoint->resume(current.so_far.played);
  table.play(std::move(resumed), [&](const actors::ledger& accounts) {
    return !checkpoint || checkpoint->save_if_due(accounts);
  });
  if (checkpoint) checkpoint->save_at_end(current);
  printer.print(current.so_far);
  const std::string stand_ins = formats::stand_in_remark(current.so_far);
  if (!stand_ins.empty() && is_csv(format_in(given, current.so_far))) complain(stand_ins);
  write_report(given, current);
}

} // namespace

exit_status host(const flags& given) {
  catalogue strategies = catalogue_in(given);
  const config::checked_scenario scenario = scenario_in(given, strategies);
  require_safe_outputs(given, scenario.files);
  std::optional<checkpoint_file> checkpoint;
  if (given.checkpoint) checkpoint.emplace(*given.checkpoint, scenario);
  std::uint64_t seed = scenario.seed.value_or(runs::pick_seed());
  if (checkpoint) seed = checkpoint->seed().value_or(seed);

  catch_interruptions();
  runs::active_run current{scenario, strategies, run_settings_in(given, scenario, seed)};
  require_hostable(given, scenario, current.so_far);
  live::host_options options = host_options_in(given);
  if (checkpoint) {
    options.expected = checkpoint->guests();
    options.keep_guests = [&checkpoint, seed](const formats::guest_list& all) {
      checkpoint->save_guests(all, seed);
    };
  }
  // So that no guest waits for the solver, or joins a table that is too large for it.
  if (given.hints && std::holds_alternative<turns::rules>(current.first->rules))
    current.work_at(current.first, [](const actors::shared_table& table) { actors::turn_hint_giver{table}; });
  if (!current.is_going_on()) return status_of(current);
  live::host table{current, scenario, strategies, std::move(options)};
  announce(given, scenario, table);

  result_printer printer{given};
  std::optional<exit_status> of_last_result;
  for (; table.gather(seed); seed = runs::pick_seed()) {
    play_for_guests(given, current, table, checkpoint, printer);
    of_last_result = status_of(current);
    if (!table.offer_rematch()) break;
  }
  return of_last_result ? *of_last_result : status_of(current);
}

exit_status join(const flags& given) {
  if (!given.name) throw bad_input{"a guest needs a name; add --name NAME"};
  const std::string player = given.arguments.size() > 1 ? given.arguments[1] : "human";
  const bool is_human = keyword(player) == "human";
  if (is_human && (!given.plugins.empty() || given.logs || given.threads))
    throw bad_input{"a human needs no --plugin, --logs or --threads; drop them, or name a PLAYER"};
  const auto show = [](std::string_view text) {
    print(text);
    flush();
  };
  const std::optional<live::host_address> where = live::address_in_link(given.arguments.front());
  if (!where)
    throw bad_input{fmt::format("{} is not the link of a table; copy what its host prints after `join at`",
                                in_quotes(given.arguments.front()))};
  live::join_options options{*where, *given.name, {show, complain}};
  options.engine = {.threads = threads_in(given),
                    .interrupted = is_interrupted,
                    .on_tick = show_progress,
                    .warn = complain};
  if (given.logs)
    options.engine.log = [keep = logs_in(*given.logs, false),
                          name = *given.name](const std::string& /*unnamed*/, std::uint64_t id,
                                              std::string_view lines) { keep(name, id, lines); };

  const catalogue strategies = catalogue_in(given);
  catch_interruptions();
  const live::joined end =
      is_human ? live::join_as_human(options) : live::join_as_bot(options, player, strategies);
  if (end == live::joined::interrupted) return exit_status::interrupted;
  return end == live::joined::with_forfeits ? exit_status::forfeit_or_unfinished : exit_status::done;
}

} // namespace dicegame::cli
