// A tournament's ranking, and who beats whom.
#include "base/text.hpp"
#include "formats/result_text.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace dicegame::formats {
namespace {

constexpr std::size_t grid_cell_width = 6;
constexpr std::size_t grid_margin = 18; // for a rank and a name

/// What one player made of its matches with another.
struct meeting {
  double own = 0;
  double at_stake = 0;
  bool forfeited = false;
};

/// One pass over a point's matches, for the players that are shown.
struct meetings {
  meetings(const result& played, std::span<const ranking_row> rows, std::span<const ranking_row> all)
      : strategies(rows.size()), grid(rows.size(), std::vector<meeting>(rows.size())) {
    for (const ranking_row& row : rows) places.emplace(row.name, places.size());
    for (const ranking_row& row : all)
      if (row.forfeits > 0) offenders.insert(row.name);
    const std::uint64_t first = rows.front().point * played.played.matches_per_point;
    const auto end = played.matches.lower_bound(first + played.played.matches_per_point);
    for (auto each = played.matches.lower_bound(first); each != end; ++each)
      count(played.played.match_at(each->first), each->second);
  }

  void count(const match& game, const match_result& outcome) {
    table_size = game.players.size();
    std::vector<std::pair<std::size_t, std::size_t>> shown;
    for (std::size_t i = 0; i < table_size; ++i)
      if (const auto found = places.find(game.players[i].name); found != places.end())
        shown.emplace_back(i, found->second);
    const auto rate = [&](std::size_t player) { return rate_of(outcome, side::player, player).known(); };
    const auto is_offender = [&](const player& each) { return offenders.contains(each.name); };
    const bool seats_offender = std::ranges::any_of(game.players, is_offender);
    for (const auto& [player, row] : shown) {
      if (strategies[row].empty()) strategies[row] = strategy_text(*game.players[player].plays);
      const std::optional<double> own = rate(player);
      for (const auto& [other, column] : shown) {
        meeting& met = grid[row][column];
        met.forfeited |= outcome.forfeit && static_cast<std::size_t>(outcome.forfeit->player) == player;
        const bool are_innocent = !is_offender(game.players[player]) && !is_offender(game.players[other]);
        if (!own || (seats_offender && are_innocent)) continue;
        met.own += *own;
        met.at_stake += table_size == 2 ? 1 : *own + *rate(other);
      }
    }
  }

  std::map<std::string, std::size_t> places;
  std::set<std::string> offenders;
  std::vector<std::string> strategies;
  std::vector<std::vector<meeting>> grid;
  std::size_t table_size = 0;
};

void show_ranking(screen& page, std::span<const ranking_row> rows, const meetings& met, bool simulated) {
  text_table table;
  table.add({"Rank", true}, rows, [](const ranking_row& row) { return grouped(row.rank); });
  table.add({"Player", false, squeeze::shorten}, rows,
            [](const ranking_row& row) { return printable(row.name); });
  table.add({"Strategy", false, squeeze::drop_first}, met.strategies, std::identity{});
  table.add({"Forfeits", true, squeeze::drop}, rows,
            [](const ranking_row& row) { return row.forfeits > 0 ? grouped(row.forfeits) : ""; });
  std::vector<rate> rates;
  for (const ranking_row& row : rows) {
    rates.push_back(rate_of(row, simulated));
    table.remarks.push_back({row.too_close_to_next ? "≈" : "", ink::warning});
  }
  add_rates(table, rates);
  page.table(std::move(table));

  if (std::ranges::any_of(rows, &ranking_row::too_close_to_next))
    page.paragraph(simulated ? "≈ too close to call against the next player; more games may settle it."
                             : "≈ level with the next player.",
                   ink::faint);
  if (!met.offenders.empty()) page.paragraph(forfeit_rule, ink::faint);
}

cell grid_cell(const meeting& met) {
  if (met.at_stake == 0) return met.forfeited ? cell{"F", ink::warning} : cell{"–", ink::faint};
  const double share = 100 * met.own / met.at_stake;
  const std::string text = share >= 99.95 ? "100" : fmt::format("{:.1f}", share);
  return {text, text == "50.0" ? ink::plain : share > 50 ? ink::good : ink::bad};
}

void show_grid(screen& page, std::span<const ranking_row> rows, std::size_t entrants, const meetings& met) {
  const std::size_t fitting = (page.columns() - std::min(page.columns(), grid_margin)) / grid_cell_width;
  const std::size_t size = std::min({rows.size(), fitting, limits::head_to_head_rows});
  if (size < 2 || met.table_size < 2) return;

  text_table table{{{"", true}, {"", false, squeeze::shorten}}};
  bool has_forfeit = false;
  for (std::size_t column = 0; column < size; ++column) {
    table.columns[0].cells.push_back({grouped(column + 1), ink::faint});
    table.columns[1].cells.push_back({printable(rows[column].name)});
    table_column& against = table.columns.emplace_back(table_column{fmt::format("{:>4}", column + 1), true});
    for (std::size_t row = 0; row < size; ++row) {
      against.cells.push_back(row == column ? cell{"·", ink::faint} : grid_cell(met.grid[row][column]));
      has_forfeit |= against.cells.back().text == "F";
    }
  }
  page.gap();
  page.paragraph(size < entrants ? fmt::format("Who beats whom among the best {}", size) : "Who beats whom",
                 ink::strong);
  page.table(std::move(table));
  page.paragraph(
      fmt::format("{}{}{}",
                  met.table_size == 2 ? "The row's wins against the column, in percent."
                                      : "Of the games that either won when they met, the row's percentage.",
                  has_forfeit ? " F: the row forfeited." : "",
                  size < entrants ? " --format csv lists every match, and --report draws them." : ""),
      ink::faint);
}

} // namespace

void show_tournament(screen& page, const result& played, std::span<const ranking_row> rows) {
  const auto shown = rows.first(std::min(rows.size(), limits::ranking_rows));
  const meetings met{played, shown, rows};
  show_ranking(page, shown, met, played.simulated);
  if (shown.size() < rows.size())
    page.paragraph(fmt::format("These are the best {}. --format csv --table ranking lists all {}.",
                               shown.size(), grouped(rows.size())),
                   ink::faint);
  show_grid(page, shown, rows.size(), met);
}

} // namespace dicegame::formats
