// A tournament's ranking, and who beats whom.
#include "base/text.hpp"
#include "formats/conclusions.hpp"
#include "formats/text/result.hpp"
#include "formats/transformed.hpp"

#include <fmt/format.h>

#include <map>

namespace dicegame::formats {
namespace {

constexpr std::size_t grid_cell_width = 6;
constexpr std::size_t grid_margin = 18; // for a rank and a name

std::vector<std::string> strategies_of(const result& played, std::span<const ranking_row> rows) {
  std::map<std::string, std::string> by_name;
  for (const ranking_row& row : rows) by_name[row.name];
  for (const auto& [id, played_match] : played.at_point(rows.front().point))
    for (const auto& [name, plays] : played.played.match_at(id).players)
      if (const auto found = by_name.find(name); found != by_name.end() && found->second.empty())
        found->second = strategy_text(*plays);
  return transformed(rows, [&](const ranking_row& row) { return by_name[row.name]; });
}

match first_match(const result& played, std::span<const ranking_row> rows) {
  return played.played.match_at(played.at_point(rows.front().point).begin()->first);
}

void show_ranking(screen& page, const result& played, std::span<const ranking_row> rows) {
  const bool simulated = played.simulated;
  text_table table;
  table.add({"Rank", true}, rows, [](const ranking_row& row) { return grouped(row.rank); });
  table.add({"Player", false, squeeze::shorten}, rows,
            [](const ranking_row& row) { return printable(row.name); });
  table.add({"Strategy", false, squeeze::drop_first}, strategies_of(played, rows), std::identity{});
  table.add({"Forfeits", true, squeeze::drop}, rows,
            [](const ranking_row& row) { return row.forfeits > 0 ? grouped(row.forfeits) : ""; });
  std::vector<rate> rates;
  std::vector<rate> losses;
  for (const ranking_row& row : rows) {
    losses.push_back(row.losses);
    rates.push_back(rate_of(row, simulated));
    table.remarks.push_back({is_close_call(row) ? "≈" : "", ink::warning});
  }
  if (rows.front().judged_by == aim::most_payoff)
    table.add({"Win rate", true, squeeze::drop}, rows,
              [&](const ranking_row& row) { return figure_or_blank(win_rate_of(row, simulated).known()); });
  add_losses(table, losses);
  add_rates(table, rates, rows.front().judged_by, standing_heading(first_match(played, rows)));
  page.table(std::move(table));

  if (std::ranges::any_of(rows, is_close_call))
    page.paragraph(rates.front().exact
                       ? "≈ level with the next player."
                       : "≈ too close to call against the next player; more games may settle it.",
                   ink::faint);
}

cell grid_cell(const meeting& met) {
  if (!met.share.known()) return met.forfeits > 0 ? cell{"F", ink::warning} : cell{"–", ink::faint};
  const double share = 100 * *met.share.known();
  const std::string text = share >= 99.95 ? "100" : fmt::format("{:.1f}", share);
  return {text, text == "50.0" ? ink::plain : share > 50 ? ink::good : ink::bad};
}

void show_grid(screen& page, const result& played, std::span<const ranking_row> rows) {
  const std::size_t entrants = rows.size();
  const std::size_t fitting = (page.columns() - std::min(page.columns(), grid_margin)) / grid_cell_width;
  const std::size_t size = std::min({rows.size(), fitting, limits::head_to_head_rows});
  const std::size_t seats = first_match(played, rows).players.size();
  if (size < 2 || seats == 1) return;
  const auto grid = who_beats_whom(played, rows, size);

  text_table table{{{"", true}, {"", false, squeeze::shorten}}};
  bool has_forfeit = false;
  for (std::size_t column = 0; column < size; ++column) {
    table.columns[0].cells.push_back({grouped(column + 1), ink::faint});
    table.columns[1].cells.push_back({printable(rows[column].name)});
    table_column& against = table.columns.emplace_back(table_column{fmt::format("{:>4}", column + 1), true});
    for (std::size_t row = 0; row < size; ++row) {
      against.cells.push_back(row == column ? cell{"·", ink::faint} : grid_cell(grid[row][column]));
      has_forfeit |= against.cells.back().text == "F";
    }
  }
  page.gap();
  page.paragraph(size < entrants ? fmt::format("Who beats whom among the best {}", size) : "Who beats whom",
                 ink::strong);
  page.table(std::move(table));
  page.paragraph(
      fmt::format("{}{}{}",
                  seats == 2 ? "The row's wins against the column, in percent."
                             : "Of the games that either won when they met, the row's percentage.",
                  has_forfeit ? " F: the row forfeited." : "",
                  size < entrants ? " --format csv lists every match, and --report draws them." : ""),
      ink::faint);
}

} // namespace

void show_tournament(screen& page, const result& played, std::span<const ranking_row> rows) {
  const auto shown = rows.first(std::min(rows.size(), limits::ranking_rows));
  show_ranking(page, played, shown);
  if (rows.back().forfeits > 0) page.paragraph(ranking_note, ink::faint);
  if (shown.size() < rows.size())
    page.paragraph(fmt::format("These are the best {}. --format csv --table ranking lists all {}.",
                               shown.size(), grouped(rows.size())),
                   ink::faint);
  show_grid(page, played, rows);
  show_verdict(page, who_leads(rows, played.simulated));
}

} // namespace dicegame::formats
