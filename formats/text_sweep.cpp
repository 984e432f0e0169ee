// A sweep: a row for each point, from the side of one player, with the best point marked.
#include "base/text.hpp"
#include "formats/result_text.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace dicegame::formats {
namespace {

constexpr std::size_t longest_name = 20; // in a heading

/// The player whose options are swept, or else the scenario's first.
template <class Players>
std::string focus_among(const Players& players, const result& played) {
  for (const std::string& path : played.played.swept)
    for (const auto& each : players) {
      // An entry with `count` makes "Bot 1" onward, and its path says just "Bot".
      const std::string entry = each.name.substr(0, each.name.size() - (each.name.ends_with(" 1") ? 2 : 0));
      if (path.starts_with("player." + each.name + '.') || path.starts_with("player." + entry + '.'))
        return each.name;
    }
  return played.played.match_at(played.matches.begin()->first).players.front().name;
}

std::string heading_for(const std::string& name) {
  return shortened(printable(name), longest_name);
}

/// Which points to show, in their order, and which is the best.
struct selection {
  explicit selection(const std::vector<std::optional<double>>& merits)
      : shown(merits.size()), all(merits.size()) {
    std::iota(shown.begin(), shown.end(), 0);
    std::ranges::stable_sort(shown, std::greater{}, [&](std::size_t point) { return merits[point]; });
    if (all > 1 && merits[shown.front()] != merits[shown.back()]) best = shown.front();
    shown.resize(std::min(all, limits::sweep_rows));
    std::ranges::sort(shown);
  }

  std::vector<std::size_t> shown;
  std::size_t all;
  std::optional<std::size_t> best;
};

struct sweep_row {
  value parameters;
  rate figures;
  cell remark = {};
};

text_table table_of(const std::vector<sweep_row>& rows, const plan& planned, const std::string& focus) {
  text_table table;
  for (const std::string& path : planned.swept) {
    const auto setting = [&](const sweep_row& row) {
      const value* found = row.parameters.find(path);
      return found != nullptr ? setting_text(*found) : "";
    };
    table.add({printable(path.starts_with("player.") ? path.substr(path.find('.') + 1) : path), false,
               squeeze::shorten},
              rows, setting);
  }
  std::vector<rate> rates;
  for (const sweep_row& row : rows) {
    rates.push_back(row.figures);
    table.remarks.push_back(row.remark);
  }
  add_rates(table, rates, heading_for(focus) + " wins");
  return table;
}

bool overlap(const rate& one, const rate& other) {
  return one.simulated && other.simulated && !one.exact && one.interval[0] <= other.interval[1] &&
         other.interval[0] <= one.interval[1];
}

void mark_best(std::vector<sweep_row>& rows, const selection& chosen) {
  for (std::size_t i = 0; i < rows.size(); ++i)
    if (chosen.shown[i] == chosen.best) rows[i].remark = {"◀ best", ink::good};
}

void show_verdict(screen& page, const std::vector<sweep_row>& rows, const selection& chosen,
                  const std::string& verdict, bool is_by_rate) {
  if (rows.size() < chosen.all)
    page.paragraph(fmt::format("These are the best {} points. --format csv lists all {}.", rows.size(),
                               grouped(chosen.all)),
                   ink::faint);
  if (!chosen.best) return;
  const sweep_row& best = rows[std::ranges::find(chosen.shown, *chosen.best) - chosen.shown.begin()];
  page.gap();
  page.paragraph(verdict + ": " + parameters_text(best.parameters), ink::strong);
  const auto close = std::ranges::count_if(
      rows, [&](const sweep_row& row) { return &row != &best && overlap(row.figures, best.figures); });
  if (is_by_rate && close > 0)
    page.paragraph(fmt::format("Its interval overlaps that of {}; more games may pick another.",
                               counted(close, "other point")),
                   ink::faint);
}

rate rate_of_named(const std::string& name, const match& game, const match_result& outcome) {
  const auto found = std::ranges::find(game.players, name, &player::name);
  return found == game.players.end() ? rate{} : rate_of(outcome, side::player, found - game.players.begin());
}

/// Everyone else who plays at any of these points, since a sweep may change their number.
std::vector<std::string> rivals_of(const std::string& focus, const plan& planned,
                                   const std::vector<std::uint64_t>& ids,
                                   const std::vector<std::size_t>& points) {
  std::set<std::string> seen{focus};
  std::vector<std::string> rivals;
  for (const std::size_t point : points)
    for (const player& each : planned.match_at(ids[point]).players)
      if (seen.insert(each.name).second) rivals.push_back(each.name);
  return rivals;
}

std::optional<double> length_of(const match_result& outcome) {
  return outcome.exact ? outcome.exact->mean_length : mean_length(outcome.counts);
}

/// An exact chance, where there is one, is the better judge.
std::optional<double> merit_of(const rate& figures) {
  return figures.exact ? figures.exact : figures.simulated;
}

} // namespace

void show_sweep(screen& page, const result& played) {
  const plan& planned = played.played;
  const match first = planned.match_at(played.matches.begin()->first);
  const std::string focus = focus_among(first.players, played);
  // A player alone always wins, so its best is its quickest.
  const bool is_alone =
      first.players.size() == 1 && planned.match_at(played.matches.rbegin()->first).players.size() == 1;

  std::vector<std::uint64_t> ids;
  std::vector<std::optional<double>> merits;
  for (const auto& [id, outcome] : played.matches) {
    const std::optional<double> length = length_of(outcome);
    ids.push_back(id);
    merits.push_back(is_alone && length ? -*length
                     : is_alone         ? length
                                        : merit_of(rate_of_named(focus, planned.match_at(id), outcome)));
  }
  const selection chosen{merits};
  const auto outcome_at = [&](std::size_t point) -> const match_result& {
    return played.matches.at(ids[point]);
  };

  std::vector<sweep_row> rows;
  for (const std::size_t point : chosen.shown) {
    const match game = planned.match_at(ids[point]);
    const match_status status = outcome_at(point).status;
    rows.push_back({game.parameters,
                    is_alone ? rate{} : rate_of_named(focus, game, outcome_at(point)),
                    {status == match_status::finished ? "" : name_of(status), ink::warning}});
  }
  mark_best(rows, chosen);

  text_table table = table_of(rows, planned, focus);
  const auto [measure, unit] = words_for_length(first.rules);
  table.add({measure, true, is_alone ? squeeze::never : squeeze::drop_first}, chosen.shown,
            [&](std::size_t point) {
              const std::optional<double> length = length_of(outcome_at(point));
              return !length                   ? ""
                     : outcome_at(point).exact ? nine_decimals(*length)
                                               : fmt::format("{:.2f}", *length);
            });
  if (is_alone)
    for (std::size_t i = 0; i < rows.size(); ++i)
      table.bars[i] = length_of(outcome_at(chosen.shown[i])).value_or(0);
  // At two seats the rival has what is left.
  std::vector<std::string> rivals = rivals_of(focus, planned, ids, chosen.shown);
  if (rivals.size() == 1) rivals.clear();
  std::size_t hidden = rivals.size() > limits::rivals_shown ? rivals.size() : 0;
  if (hidden == 0)
    for (const std::string& rival : rivals)
      table.add({heading_for(rival), true, squeeze::drop_first}, chosen.shown, [&](std::size_t point) {
        const auto share = rate_of_named(rival, planned.match_at(ids[point]), outcome_at(point)).known();
        return share ? percent(*share) : "";
      });
  for (const std::string& dropped : page.table(std::move(table)))
    hidden += std::ranges::count(rivals, dropped, heading_for);
  if (hidden > 0)
    page.paragraph(
        fmt::format("There is no room for {}; --format csv lists everyone.", counted(hidden, "other player")),
        ink::faint);
  show_verdict(page, rows, chosen,
               is_alone ? fmt::format("Fewest {}s", unit) : "Best for " + printable(focus), !is_alone);
}

void show_sweep_of_tournaments(screen& page, const result& played) {
  const std::vector<ranking_row> all_rows = ranking(played);
  std::vector<std::span<const ranking_row>> points;
  for (auto start = all_rows.begin(); start != all_rows.end(); start += std::ssize(points.back()))
    points.emplace_back(start, std::ranges::upper_bound(all_rows, start->point, {}, &ranking_row::point));
  const std::string focus = focus_among(points.front(), played);
  const auto row_at = [&](std::size_t point) {
    const auto found = std::ranges::find(points[point], focus, &ranking_row::name);
    return found != points[point].end() ? *found : ranking_row{};
  };

  std::vector<std::optional<double>> merits;
  merits.reserve(points.size());
  for (std::size_t point = 0; point < points.size(); ++point)
    merits.push_back(merit_of(rate_of(row_at(point), played.simulated)));
  const selection chosen{merits};
  std::vector<sweep_row> rows;
  rows.reserve(chosen.shown.size());
  for (const std::size_t point : chosen.shown)
    rows.push_back({points[point].front().parameters, rate_of(row_at(point), played.simulated)});
  mark_best(rows, chosen);

  text_table table = table_of(rows, played.played, focus);
  table.add({"Rank", true, squeeze::drop}, chosen.shown,
            [&](std::size_t point) { return row_at(point).rank > 0 ? grouped(row_at(point).rank) : ""; });
  table.add({"Leader", false, squeeze::drop}, chosen.shown,
            [&](std::size_t point) { return printable(points[point].front().name); });
  page.table(std::move(table));
  show_verdict(page, rows, chosen, "Best for " + printable(focus), true);

  const bool shows_all = points.size() <= limits::rankings_shown;
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (!shows_all && point != chosen.best.value_or(0)) continue;
    page.gap();
    page.paragraph("Ranking with " + parameters_text(points[point].front().parameters), ink::strong);
    show_tournament(page, played, points[point]);
  }
  page.gap();
  if (!shows_all)
    page.paragraph(fmt::format("--format csv --table ranking has the rankings at all {} points.",
                               grouped(points.size())),
                   ink::faint);
}

} // namespace dicegame::formats
