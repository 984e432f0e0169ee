#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace dicegame::formats {
namespace {

using cells = std::vector<std::string>;

// The columns that only some results have come last, so that the others keep their places.
std::string header(cells columns, const plan& planned, const cells& more) {
  for (const std::string& path : planned.swept) columns.push_back(csv_text(path));
  columns.insert(columns.end(), more.begin(), more.end());
  return csv_line(columns);
}

void add_mean_columns(cells& columns, const measure& measured) {
  for (const char* form : {"mean_{}", "{}_low", "{}_high", "exact_{}"})
    columns.push_back(csv_text(fmt::format(fmt::runtime(form), measured.name)));
}

/// The measures that have columns in the table of matches. Player 0 stands for the player of each row.
std::vector<measure> measures_in_columns(const result& played, const game_facts& facts) {
  std::set<measure> others;
  for (const std::string& name : facts.player_measures()) others.insert({name, 0});
  for (const auto& [id, played_match] : played.matches)
    for (const measure& note : notes_in(facts, played_match)) others.insert(note.for_player(0));

  // Released columns keep their places: those of points and turns come with that of shared wins.
  std::vector<measure> measures;
  if (!facts.has_sole_winner) measures = {measure::points(0), measure::length()};
  for (const measure& placed : measures) others.erase(placed);
  measures.insert(measures.end(), others.begin(), others.end());
  return measures;
}

void add_rate_cells(cells& row, const rate& figures) {
  row.push_back(figures.simulated ? fmt::to_string(*figures.simulated) : "");
  for (const std::size_t end : {0, 1})
    row.push_back(figures.interval ? stored_decimals((*figures.interval)[end]) : "");
  row.push_back(figures.exact ? stored_decimals(*figures.exact) : "");
}

/// The aim of the entrants who play alone, or `to_win` if none do.
aim aim_in(const std::vector<ranking_row>& rows) {
  const auto alone =
      std::ranges::find_if(rows, [](const ranking_row& each) { return each.judged_by != aim::to_win; });
  return alone != rows.end() ? alone->judged_by : aim::to_win;
}

cells columns_of_aim(aim judged_by) {
  cells columns;
  if (const auto measured = measure_of(judged_by)) add_mean_columns(columns, *measured);
  if (judged_by == aim::fewest_turns)
    columns.insert(columns.end(), {"loss_rate", "loss_low", "loss_high", "exact_loss_rate"});
  return columns;
}

void add_cells_of_aim(cells& row, const ranking_row& entrant, aim judged_by) {
  if (judged_by != aim::to_win) add_rate_cells(row, entrant.mean);
  if (judged_by == aim::fewest_turns) add_rate_cells(row, entrant.losses);
}

void add_parameters(cells& row, const value& parameters, const plan& planned) {
  for (const std::string& path : planned.swept) {
    const value* setting = parameters.find(path);
    row.push_back(setting != nullptr ? csv_value(*setting) : "");
  }
}

} // namespace

// In much of the world a spreadsheet splits lines at semicolons, whatever our quotes say. So each part after
// a semicolon is guarded as if it began a cell. Tabs and line ends need no guard, as `printable` spells them
// out.
std::string csv_text(std::string_view text) {
  std::vector<std::string> parts = split(printable(text), ';');
  for (std::string& part : parts)
    if (const std::size_t start = part.find_first_not_of(" \"");
        start != std::string::npos && start == part.find_first_of("=+-@"))
      part.insert(0, 1, '\'');
  std::string cell = fmt::to_string(fmt::join(parts, ";"));
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", fmt::join(split(cell, '"'), "\"\""));
}

std::string csv_value(const value& setting) {
  if (const auto* text = setting.as<std::string>()) return csv_text(*text);
  const bool is_number = setting.as<std::int64_t>() != nullptr || setting.as<double>() != nullptr;
  return is_number ? to_toml(setting) : csv_text(to_toml(setting));
}

std::string csv_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

void write_matches_csv(const result& played, const sink& out) {
  const game_facts facts = facts_of(played.played.match_at(0).rules);
  const std::vector<measure> measures = measures_in_columns(played, facts);
  cells more;
  if (!facts.has_sole_winner) more.emplace_back("shared_wins");
  for (const measure& measured : measures) add_mean_columns(more, measured);
  out(header({"match", "name", "strategy", "games", "wins", "win_rate", "low", "high", "exact", "status"},
             played.played, more));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    const bool has_tallies = played.simulated && !played_match.forfeit;
    const auto tallied = [&](std::uint64_t count) { return has_tallies ? std::to_string(count) : ""; };
    for (std::size_t i = 0; i < game.players.size(); ++i) {
      cells row{std::to_string(game.id), csv_text(game.players[i].name),
                csv_text(game.players[i].plays->strategy), tallied(played_match.counts.games),
                tallied(wins_of(played_match, side::player, i))};
      add_rate_cells(row, rate_of(played_match, side::player, i));
      row.emplace_back(name_of(played_match.status));
      add_parameters(row, game.parameters, played.played);
      if (!facts.has_sole_winner) row.push_back(tallied(played_match.counts.shared_wins_of(i)));
      for (const measure& measured : measures)
        add_rate_cells(row, mean_of(played_match, measured.for_player(static_cast<int>(i))));
      out(csv_line(row));
    }
  }
}

void write_ranking_csv(const result& played, const sink& out) {
  const std::vector<ranking_row> rows = ranking(played);
  const aim judged_by = aim_in(rows);
  out(header({"name", "rank", "win_rate", "low", "high", "exact", "forfeits", "too_close_to_next"},
             played.played, columns_of_aim(judged_by)));
  for (const ranking_row& each : rows) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    add_rate_cells(row, each.judged_by == aim::to_win ? rate_of(each, played.simulated) : rate{});
    row.push_back(std::to_string(each.forfeits));
    row.push_back(fmt::to_string(each.too_close_to_next));
    add_parameters(row, each.parameters, played.played);
    add_cells_of_aim(row, each, judged_by);
    out(csv_line(row));
  }
}

void write_grades_csv(const result& played, const sink& out) {
  std::map<std::pair<std::uint64_t, std::string>, std::string> causes; // the first, by point and name
  for (const auto& [id, played_match] : played.matches)
    if (const std::optional<forfeit>& why = played_match.forfeit)
      causes.try_emplace(
          {id / played.played.matches_per_point, played.played.match_at(id).players[why->player].name},
          why->cause);
  const std::vector<ranking_row> rows = ranking(played);
  const aim judged_by = aim_in(rows);
  cells more = columns_of_aim(judged_by);
  // Under --exact the ranks go by a figure that `win_rate` does not hold.
  const bool has_exact = played.simulated && std::ranges::any_of(rows, [](const ranking_row& each) {
                           return each.judged_by == aim::to_win && each.exact;
                         });
  if (has_exact) more.emplace_back("exact");
  out(header({"name", "rank", "win_rate", "low", "high", "matches", "forfeits", "cause"}, played.played,
             more));
  for (const ranking_row& each : rows) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    rate wins = each.judged_by == aim::to_win ? rate_of(each, played.simulated) : rate{};
    if (wins.known()) wins.simulated = rounded(*wins.known());
    add_rate_cells(row, wins);
    const std::string exact = std::exchange(row.back(), std::to_string(each.matches));
    row.insert(row.end(), {std::to_string(each.forfeits), csv_text(causes[{each.point, each.name}])});
    add_parameters(row, each.parameters, played.played);
    add_cells_of_aim(row, each, judged_by);
    if (has_exact) row.push_back(exact);
    out(csv_line(row));
  }
}

void write_seats_csv(const result& played, const sink& out) {
  out(header({"match", "seat", "games", "wins", "win_rate", "low", "high", "exact"}, played.played, {}));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    const auto tallied = [&](std::uint64_t count) { return played.simulated ? std::to_string(count) : ""; };
    for (std::size_t seat = 0; !played_match.forfeit && seat < game.players.size(); ++seat) {
      cells row{std::to_string(game.id), std::to_string(seat + 1), tallied(played_match.counts.games),
                tallied(wins_of(played_match, side::seat, seat))};
      add_rate_cells(row, rate_of_seat(game, played_match, seat));
      add_parameters(row, game.parameters, played.played);
      out(csv_line(row));
    }
  }
}

void write_lengths_csv(const result& played, const sink& out) {
  out(header({"match", "shortest", "longest", "games"}, played.played, {}));
  for (const auto& [id, played_match] : played.matches) {
    const match game = played.played.match_at(id);
    const distribution lengths = distribution_of(game, played_match.counts, measure::length());
    for (std::int64_t bucket = 0; !played_match.forfeit && bucket < std::ssize(lengths.counts); ++bucket) {
      const std::int64_t shortest = lengths.lowest() + bucket * lengths.width();
      const bool is_open = lengths.is_open_ended() && bucket + 1 == std::ssize(lengths.counts);
      cells row{std::to_string(game.id), std::to_string(shortest),
                is_open ? "" : std::to_string(shortest + lengths.width() - 1),
                std::to_string(lengths.counts[bucket])};
      add_parameters(row, game.parameters, played.played);
      out(csv_line(row));
    }
  }
}

} // namespace dicegame::formats
