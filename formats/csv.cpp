#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::formats {
namespace {

using cells = std::vector<std::string>;

// The columns that only turn games have come last, so that the others keep their places.
std::string header(cells columns, const plan& planned, const cells& of_turn_games) {
  for (const std::string& path : planned.swept) columns.push_back(csv_text(path));
  columns.insert(columns.end(), of_turn_games.begin(), of_turn_games.end());
  return csv_line(columns);
}

cells mean_columns(std::initializer_list<aim> aims) {
  cells columns;
  for (const aim each : aims)
    for (const char* form : {"mean_{}", "{}_low", "{}_high", "exact_{}"})
      columns.push_back(fmt::format(fmt::runtime(form), unit_of(each)));
  return columns;
}

/// None unless its entrants play alone.
cells mean_columns_for(const std::vector<ranking_row>& rows) {
  const auto alone =
      std::ranges::find_if(rows, [](const ranking_row& each) { return each.judged_by != aim::to_win; });
  return alone != rows.end() ? mean_columns({alone->judged_by}) : cells{};
}

void add_rate_cells(cells& row, const rate& figures) {
  row.push_back(figures.simulated ? fmt::to_string(*figures.simulated) : "");
  for (const double end : figures.interval) row.push_back(figures.has_interval() ? stored_decimals(end) : "");
  row.push_back(figures.exact ? stored_decimals(*figures.exact) : "");
}

void add_parameters(cells& row, const value& parameters, const plan& planned) {
  for (const std::string& path : planned.swept) {
    const value* setting = parameters.find(path);
    row.push_back(setting != nullptr ? csv_value(*setting) : "");
  }
}

} // namespace

std::string csv_text(std::string_view text) {
  std::string cell = printable(text);
  if (trimmed(cell).find_first_of("=+-@") == 0) cell.insert(0, 1, '\'');
  // In much of the world a spreadsheet also splits cells at semicolons.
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
  const bool is_turn_game = facts_of(played.played.match_at(0).rules).is_turn_game;
  cells more = mean_columns({aim::most_points, aim::fewest_turns});
  more.insert(more.begin(), "shared_wins");
  out(header({"match", "name", "strategy", "games", "wins", "win_rate", "low", "high", "exact", "status"},
             played.played, is_turn_game ? more : cells{}));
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
      if (is_turn_game) {
        row.push_back(
            tallied(played_match.counts.shared_wins.empty() ? 0 : played_match.counts.shared_wins[i]));
        add_rate_cells(row, mean_points(played_match, i));
        add_rate_cells(row, mean_length(played_match));
      }
      out(csv_line(row));
    }
  }
}

void write_ranking_csv(const result& played, const sink& out) {
  const std::vector<ranking_row> rows = ranking(played);
  const cells of_means = mean_columns_for(rows);
  out(header({"name", "rank", "win_rate", "low", "high", "exact", "forfeits", "too_close_to_next"},
             played.played, of_means));
  for (const ranking_row& each : rows) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    add_rate_cells(row, each.judged_by == aim::to_win ? rate_of(each, played.simulated) : rate{});
    row.push_back(std::to_string(each.forfeits));
    row.push_back(fmt::to_string(each.too_close_to_next));
    add_parameters(row, each.parameters, played.played);
    if (!of_means.empty()) add_rate_cells(row, each.mean);
    out(csv_line(row));
  }
}

void write_grades_csv(const result& played, const sink& out) {
  std::map<std::pair<std::uint64_t, std::string>, std::string> causes; // the first, by point and name
  for (const auto& [id, played_match] : played.matches)
    if (const std::optional<fault>& why = played_match.forfeit)
      causes.try_emplace(
          {id / played.played.matches_per_point, played.played.match_at(id).players[why->player].name},
          why->cause);
  const std::vector<ranking_row> rows = ranking(played);
  const cells of_means = mean_columns_for(rows);
  out(header({"name", "rank", "win_rate", "low", "high", "matches", "forfeits", "cause"}, played.played,
             of_means));
  for (const ranking_row& each : rows) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    rate wins = each.judged_by == aim::to_win ? rate_of(each, played.simulated) : rate{};
    if (wins.known()) wins.simulated = rounded(*wins.known());
    add_rate_cells(row, wins);
    row.back() = std::to_string(each.matches); // in place of the exact figure
    row.insert(row.end(), {std::to_string(each.forfeits), csv_text(causes[{each.point, each.name}])});
    add_parameters(row, each.parameters, played.played);
    if (!of_means.empty()) add_rate_cells(row, each.mean);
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
    const auto [lowest, width, counts, is_open_ended] = lengths_of(game, played_match.counts);
    for (std::int64_t bucket = 0; !played_match.forfeit && bucket < std::ssize(counts); ++bucket) {
      const std::int64_t shortest = lowest + bucket * width;
      const bool is_open = is_open_ended && bucket + 1 == std::ssize(counts);
      cells row{std::to_string(game.id), std::to_string(shortest),
                is_open ? "" : std::to_string(shortest + width - 1), std::to_string(counts[bucket])};
      add_parameters(row, game.parameters, played.played);
      out(csv_line(row));
    }
  }
}

} // namespace dicegame::formats
