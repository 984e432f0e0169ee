#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::formats {
namespace {

using cells = std::vector<std::string>;

std::string header(cells columns, const plan& planned) {
  for (const std::string& path : planned.swept) columns.push_back(csv_text(path));
  return csv_line(columns);
}

void add_rate_cells(cells& row, const rate& figures) {
  row.push_back(figures.simulated ? fmt::to_string(*figures.simulated) : "");
  for (const double end : figures.interval) row.push_back(figures.simulated ? stored_decimals(end) : "");
  row.push_back(figures.exact ? stored_decimals(*figures.exact) : "");
}

std::string setting_cell(const value& setting) {
  if (const auto* text = setting.as<std::string>()) return csv_text(*text);
  const bool is_number = setting.as<std::int64_t>() != nullptr || setting.as<double>() != nullptr;
  return is_number ? to_toml(setting) : csv_text(to_toml(setting));
}

void add_parameters(cells& row, const value& parameters, const plan& planned) {
  for (const std::string& path : planned.swept) {
    const value* setting = parameters.find(path);
    row.push_back(setting != nullptr ? setting_cell(*setting) : "");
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

std::string csv_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

void write_matches_csv(const result& played, const sink& out) {
  out(header({"match", "name", "strategy", "games", "wins", "win_rate", "low", "high", "exact", "status"},
             played.played));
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
      out(csv_line(row));
    }
  }
}

void write_ranking_csv(const result& played, const sink& out) {
  out(header({"name", "rank", "win_rate", "low", "high", "exact", "forfeits", "too_close_to_next"},
             played.played));
  for (const ranking_row& each : ranking(played)) {
    cells row{csv_text(each.name), std::to_string(each.rank)};
    add_rate_cells(row, rate_of(each, played.simulated));
    row.push_back(std::to_string(each.forfeits));
    row.push_back(fmt::to_string(each.too_close_to_next));
    add_parameters(row, each.parameters, played.played);
    out(csv_line(row));
  }
}

} // namespace dicegame::formats
