// A sweep: a row for each point, from the side of one player, with the best point marked.
#include "base/text.hpp"
#include "formats/conclusions.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace dicegame::formats {
namespace {

constexpr std::size_t longest_name = 20; // in a heading

std::string heading_for(const std::string& name) {
  return shortened(printable(name), longest_name);
}

class sweep_text {
public:
  sweep_text(screen& page, const result& played) : page_(page), played_(played) {
    std::iota(shown_.begin(), shown_.end(), 0);
    std::ranges::stable_sort(shown_, std::greater{}, [&](std::size_t point) { return focus_.merits[point]; });
    shown_.resize(std::min(shown_.size(), limits::sweep_rows));
    std::ranges::sort(shown_);
  }

  void show() {
    played_.ranked ? show_leaders() : show_matches();
    show_verdict();
    if (played_.ranked) show_rankings();
  }

private:
  match match_at(std::size_t point) const {
    return played_.played.match_at(sweep_.points[point].first_match);
  }
  const match_result& result_at(std::size_t point) const {
    return played_.matches.at(sweep_.points[point].first_match);
  }

  text_table table_of_points() const {
    text_table table;
    for (const std::string& path : played_.played.swept)
      table.add({printable(path.starts_with("player.") ? path.substr(path.find('.') + 1) : path), false,
                 squeeze::shorten},
                shown_, [&](std::size_t point) {
                  const value parameters = match_at(point).parameters;
                  return parameters.find(path) != nullptr ? setting_text(*parameters.find(path)) : "";
                });
    std::vector<rate> rates;
    std::vector<rate> losses;
    for (const std::size_t point : shown_) {
      rates.push_back(sweep_.costs.empty() ? focus_.rates[point] : sweep_.costs[point]);
      losses.push_back(focus_.losses[point]);
      const match_status status = played_.ranked ? match_status::finished : result_at(point).status;
      table.remarks.push_back(
          point == focus_.best ? cell{"◀ best", ink::good}
                               : cell{status == match_status::finished ? "" : name_of(status), ink::warning});
    }
    add_losses(table, losses);
    if (sweep_.costs.empty())
      add_rates(table, rates, sweep_.judged_by, heading_of_focus());
    else
      add_rates(table, rates, sweep_.cost_unit(), sweep_.cost_name());
    return table;
  }

  std::string heading_of_focus() const {
    if (is_without_opponents()) return standing_heading(match_at(0));
    return heading_for(sweep_.focus) + (sweep_.judged_by == aim::to_win ? " wins" : " gets");
  }

  bool is_without_opponents() const {
    return std::ranges::all_of(shown_, [&](std::size_t point) { return match_at(point).team_count() == 1; });
  }

  /// Nothing at a point where its owner has no seat. The table's notes have no owner.
  std::optional<double> mean_of_note(const std::string& name, const std::string& owner,
                                     std::size_t point) const {
    const std::vector<std::string> names = match_at(point).names();
    const auto player = static_cast<int>(std::ranges::find(names, owner) - names.begin());
    if (!owner.empty() && player == std::ssize(names)) return std::nullopt;
    return mean_of(result_at(point), {name, owner.empty() ? measure::table : player}).surest();
  }

  /// The player whom the rows follow, unless the note is only ever another's.
  std::string owner_to_show(const std::string& note) const {
    std::vector<std::string> players = match_at(0).names();
    players.insert(players.begin(), sweep_.focus);
    for (const std::string& player : players)
      for (const std::size_t point : shown_)
        if (mean_of_note(note, player, point).value_or(0) != 0) return player;
    return sweep_.focus;
  }

  /// A column for each note.
  void add_notes(text_table& table) const {
    std::map<std::string, bool> is_of_table;
    for (const std::size_t point : shown_)
      for (const measure& note : notes_in(result_at(point))) is_of_table[note.name] = note.is_of_table();
    if (sweep_.judged_by == aim::most_points) is_of_table.erase(measure::team_points().name);
    for (const auto& note : is_of_table) {
      const std::string owner = note.second ? "" : owner_to_show(note.first);
      const bool names_owner = !owner.empty() && match_at(0).players.size() > 1;
      table.add({(names_owner ? heading_for(owner) + "'s " : "") + heading_for(note.first), true,
                 squeeze::drop_first},
                shown_, [&](std::size_t point) {
                  return figure_or_blank(mean_of_note(note.first, owner, point), aim::most_points);
                });
    }
  }

  /// The other players at all the points shown, since a sweep may change their number. A single rival is left
  /// out, because it wins whatever the focus does not.
  std::vector<std::string> rivals() const {
    std::set<std::string> seen{sweep_.focus};
    std::vector<std::string> names;
    for (const std::size_t point : shown_)
      for (const std::string& name : match_at(point).names())
        if (seen.insert(name).second) names.push_back(name);
    return names.size() > 1 && !is_without_opponents() ? names : std::vector<std::string>{};
  }

  void show_matches() {
    text_table table = table_of_points();
    const auto add_figures = [&](const std::string& heading, const std::vector<rate>& rates) {
      table.add({heading, true, squeeze::drop_first}, shown_,
                [&](std::size_t point) { return figure_or_blank(rates[point].known(), sweep_.judged_by); });
    };
    const bool is_by_length = played_.played.best == criterion::shortest;
    const bool focus_has_length = sweep_.judged_by == aim::fewest_turns;
    if (!sweep_.costs.empty() && !(is_by_length && focus_has_length))
      add_figures(heading_of_focus(), focus_.rates);
    if (!is_by_length && !focus_has_length)
      table.add({facts_.length_name, true, squeeze::drop_first}, shown_, [&](std::size_t point) {
        const rate length = mean_of(result_at(point), measure::length());
        return length.exact ? exact_text(*length.exact, length.exact_error)
                            : figure_or_blank(length.simulated, aim::fewest_turns);
      });
    add_notes(table);

    const std::vector<std::string> others = rivals();
    std::size_t hidden = others.size() > limits::rivals_shown ? others.size() : 0;
    for (const std::string& rival : std::span{others}.subspan(hidden))
      add_figures(heading_for(rival), sweep_.showings(rival).at(rival).rates);
    for (const std::string& dropped : page_.table(std::move(table)))
      hidden += std::ranges::count(others, dropped, heading_for);
    if (hidden > 0)
      page_.paragraph(fmt::format("There is no room for {}; --format csv lists everyone.",
                                  counted(hidden, "other player")),
                      ink::faint);
  }

  void show_leaders() {
    text_table table = table_of_points();
    table.add({"Rank", true, squeeze::drop}, shown_, [&](std::size_t point) {
      const std::span<const ranking_row> rows = sweep_.points[point].ranking;
      const auto found = std::ranges::find(rows, sweep_.focus, &ranking_row::name);
      return found != rows.end() ? grouped(found->rank) : "";
    });
    table.add({"Leader", false, squeeze::drop}, shown_,
              [&](std::size_t point) { return printable(sweep_.points[point].ranking.front().name); });
    page_.table(std::move(table));
  }

  void show_verdict() {
    if (shown_.size() < sweep_.points.size())
      page_.paragraph(fmt::format("These are the best {} points. --format csv lists all {}.", shown_.size(),
                                  grouped(sweep_.points.size())),
                      ink::faint);
    page_.gap();
    page_.paragraph(sweep_.verdict(sweep_.focus, focus_), ink::strong);
    if (const std::string doubt = sweep_points::doubt(focus_); !doubt.empty()) page_.paragraph(doubt);
  }

  void show_rankings() {
    const bool shows_all = sweep_.points.size() <= limits::rankings_shown;
    for (std::size_t point = 0; point < sweep_.points.size(); ++point) {
      if (!shows_all && point != focus_.best.value_or(0)) continue;
      page_.gap();
      page_.paragraph("Ranking with " + parameters_text(match_at(point).parameters), ink::strong);
      show_tournament(page_, played_, sweep_.points[point].ranking);
    }
    page_.gap();
    if (!shows_all)
      page_.paragraph(fmt::format("--format csv --table ranking has the rankings at all {} points.",
                                  grouped(sweep_.points.size())),
                      ink::faint);
  }

  screen& page_;
  const result& played_;
  const sweep_points sweep_{played_};
  const sweep_points::showing focus_ = std::move(sweep_.showings(sweep_.focus).at(sweep_.focus));
  const game_facts facts_ = facts_of(match_at(0).rules);
  std::vector<std::size_t> shown_ = std::vector<std::size_t>(sweep_.points.size());
};

} // namespace

void show_sweep(screen& page, const result& played) {
  sweep_text{page, played}.show();
}

} // namespace dicegame::formats
