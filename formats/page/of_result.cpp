#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/conclusions.hpp"
#include "formats/page/data.hpp"
#include "formats/results.hpp"
#include "formats/stored/result.hpp"

#include <dicegame/error.hpp>

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

json tournament_json(const result& played, std::span<const ranking_row> rows) {
  std::vector<json> ranking;
  for (ranking_row row : rows) {
    row.too_close_to_next = is_close_call(row);
    ranking.push_back(ranking_row_json(row, played.simulated));
  }
  std::vector<std::vector<json>> grid;
  for (const std::vector<meeting>& row :
       who_beats_whom(played, rows, std::min(rows.size(), limits::report_entrants))) {
    grid.emplace_back();
    for (const meeting& met : row) {
      json_object cell;
      add_rate(cell, met.share, played.simulated);
      grid.back().push_back(cell.add("forfeits", met.forfeits)
                                .add("match", met.match_to_show)
                                .add_if(!met.forfeit.empty(), "forfeit", met.forfeit));
    }
  }
  return json_object{}
      .add("verdict", who_leads(rows, played.simulated))
      .add("ranking", ranking)
      .add_if(rows.back().forfeits > 0, "rule", ranking_note)
      .add("meetings", grid);
}

/// The rate of each seat. Many seats are also grouped into runs of neighbours, each with its seats' mean
/// rate.
json seats_json(const match_result& played_match, std::size_t seats, bool simulated) {
  const auto in_runs_of = [&](std::size_t size) {
    std::vector<json> rows;
    for (std::size_t first = 0; first < seats; first += size) {
      const std::size_t count = std::min(size, seats - first);
      json_object row;
      row.add("name", count == 1 ? "Seat " + grouped(first + 1)
                                 : fmt::format("Seats {}–{}", grouped(first + 1), grouped(first + count)))
          .add_if(simulated, "wins", wins_of(played_match, side::seat, first, count));
      add_rate(row, rate_of(played_match, side::seat, first, count), simulated);
      rows.push_back(row);
    }
    return rows;
  };
  const std::size_t run_size = (seats + limits::seat_rows - 1) / limits::seat_rows;
  json_object all;
  all.add("each", in_runs_of(1)).add("run_size", run_size);
  return run_size > 1 ? all.add("runs", in_runs_of(run_size)) : all;
}

/// What a sweep's points are judged by, unless that is a player's figure.
json costs_json(const result& played, const sweep_points& sweep) {
  if (std::ranges::none_of(sweep.costs, [](const rate& each) { return each.known().has_value(); })) return {};
  json_object figures;
  for (std::size_t point = 0; point < sweep.costs.size(); ++point) {
    json_object cost;
    add_rate(cost, sweep.costs[point], played.simulated);
    figures.add(std::to_string(played.played.match_at(sweep.points[point].first_match).id), cost);
  }
  return json_object{}
      .add("name", sweep.cost_name())
      .add("unit", name_of(sweep.cost_unit()))
      .add("figures", figures);
}

/// Its objects are keyed by a match's id. A point of a sweep has the id of its first match.
json conclusions_json(const result& played) {
  const sweep_points sweep{played};
  const auto id_at = [&](std::size_t point) {
    return played.played.match_at(sweep.points[point].first_match).id;
  };
  json_object verdicts;
  json_object seats;
  json_object losses;
  for (const auto& [number, played_match] : played.matches) {
    const match game = played.played.match_at(number);
    const std::string id = std::to_string(game.id);
    const bool is_single_game =
        !played.ranked && played.matches.size() == 1 && played_match.counts.games == 1;
    verdicts.add(id, is_single_game ? who_won(game, played_match.counts) : who_leads(game, played_match));
    seats.add(id, seats_json(played_match, game.players.size(), played.simulated));
    if (json_object lost; game.judged_by() == aim::fewest_turns)
      losses.add(id, add_losses(lost, loss_rate(game, played_match)));
  }
  json_object tournaments;
  for (std::size_t point = 0; played.ranked && point < sweep.points.size(); ++point)
    tournaments.add(std::to_string(id_at(point)), tournament_json(played, sweep.points[point].ranking));
  std::vector<json> best_points;
  if (!played.played.swept.empty())
    for (const auto& [name, showing] : sweep.showings())
      best_points.push_back(json_object{}
                                .add("name", name)
                                .add("point", showing.best ? json{id_at(*showing.best)} : json{})
                                .add("verdict", sweep.verdict(name, showing))
                                .add("doubt", sweep_points::doubt(showing)));
  return json_object{}
      .add("verdicts", verdicts)
      .add("tournaments", tournaments)
      .add("best_points", best_points)
      .add("costs", costs_json(played, sweep))
      .add("seats", seats)
      .add("losses", losses)
      .add("focus", sweep.focus)
      .add("judged_by", name_of(sweep.judged_by));
}

/// The id that `--match` picked.
std::optional<std::uint64_t> picked_match(const result& played) {
  if (played.matches.size() != 1 || played.ranked) return std::nullopt;
  const std::uint64_t id = played.played.match_at(0).id;
  const bool has_others = id > 0 || !played.played.swept.empty() || played.played.is_tournament;
  return has_others ? std::optional{id} : std::nullopt;
}

std::string command_for(const field& whole, const result& played) {
  std::string command = fmt::format("dicegame {} {}", played.simulated ? "run" : "odds", saved_scenario);
  if (const auto id = picked_match(played)) command += fmt::format(" --match {}", *id);
  if (const auto number = whole.find("game_number"))
    command += fmt::format(" --game-number {}", number->whole<std::uint64_t>());
  const auto is_solved = [](const auto& each) { return each.second.exact.has_value(); };
  if (played.simulated && std::ranges::any_of(played.matches, is_solved)) command += " --exact";
  return command;
}

json_object figures_of(const result& played) {
  json_object data;
  data.add("title", played.played.title);
  if (played.matches.empty()) return data;
  return data.add("facts", facts_json(facts_of(played.played.match_at(0).rules)))
      .add("conclusions", conclusions_json(played));
}

} // namespace

std::string public_page(const result& shown) {
  std::string written;
  write_json(shown, [&](std::string_view part) { written += part; });
  return page_with(figures_of(shown).add("result", json::verbatim(written)));
}

report_data data_of_result(std::string_view stored, const std::string& file_name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  try {
    const field whole = parse_result(stored);
    const result played = read_result(whole);
    json_object data = figures_of(played);
    data.add("scenario", played.played.scenario_text);
    // As text, because a script would round a seed above 2^53.
    if (const auto seed = whole.find("seed")) data.add("seed", std::to_string(seed->whole<std::uint64_t>()));
    if (stored.starts_with(byte_order_mark)) stored.remove_prefix(byte_order_mark.size());
    data.add("result", json::verbatim(std::string{stored}));
    return {std::move(data), command_for(whole, played)};
  } catch (const bad_input& error) {
    throw bad_input{printable(file_name) + ": " + error.what()};
  }
}

stored_run run_of_result(std::string_view stored) {
  const result played = read_result(parse_result(stored));
  stored_run run{played.played.scenario_text, picked_match(played), is_partial(played)};
  for (const auto& entry : played.matches) {
    const match game = played.played.match_at(entry.first);
    run.kind = facts_of(game.rules).kind;
    for (const player& each : game.players) run.strategies.insert(each.plays->strategy);
  }
  return run;
}

} // namespace dicegame::formats
