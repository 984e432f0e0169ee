// One match: who wins, what each seat is worth, and how long the games last.
#include "base/text.hpp"
#include "formats/conclusions.hpp"
#include "formats/text/result.hpp"
#include "formats/transformed.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

/// Neighbouring players or seats that share a row.
struct stretch {
  std::size_t first = 0;
  std::size_t count = 1;
};

bool play_alike(const player& one, const player& other) {
  return one.plays == other.plays || (one.plays->strategy == other.plays->strategy && !one.plays->custom &&
                                      !one.plays->command && one.plays->pace == other.plays->pace &&
                                      to_toml(one.plays->options) == to_toml(other.plays->options));
}

// In a crowd the best single rates are mostly luck, so players who play alike are taken together.
std::vector<stretch> player_stretches(const std::vector<player>& players) {
  std::vector<stretch> rows;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (players.size() > limits::player_rows && i > 0 && play_alike(players[i - 1], players[i]))
      ++rows.back().count;
    else
      rows.push_back({i});
  }
  return rows;
}

void add_wins(text_table& table, const match_result& played_match, side of,
              const std::vector<stretch>& rows) {
  const tally& counts = played_match.counts;
  table.add({"Wins", true, squeeze::drop_first}, rows, [&](stretch row) {
    return counts.games > 0 ? grouped(wins_of(played_match, of, row.first, row.count)) : "";
  });
  if (of == side::player && std::ranges::any_of(counts.shared_wins, std::identity{}))
    table.add({"Shared", true, squeeze::drop_first}, rows,
              [&](stretch row) { return grouped(counts.shared_wins_of(row.first)); });
  add_rates(table,
            transformed(rows, [&](stretch row) { return rate_of(played_match, of, row.first, row.count); }));
}

/// For those who are judged by a mean. With payoffs, their wins are still counted beside it.
void add_standings(text_table& table, const match& game, const match_result& played_match, side of,
                   const std::vector<stretch>& rows) {
  if (game.judged_by() == aim::most_payoff)
    table.add({"Win rate", true, squeeze::drop}, rows,
              [&](stretch row) { return figure_or_blank(rate_of(played_match, of, row.first).known()); });
  const std::vector<rate> standings = transformed(rows, [&](stretch row) {
    return of == side::player ? standing_of(game, played_match, row.first)
                              : standing_of_seat(game, played_match, row.first);
  });
  add_losses(table, std::vector(rows.size(), loss_rate(game, played_match)));
  add_rates(table, standings, game.judged_by(), standing_heading(game));
  if (game.team_count() == 1 || game.judged_by() == aim::most_payoff) table.bars.clear();
}

void add_figures(text_table& table, const match& game, const match_result& played_match, side of,
                 const std::vector<stretch>& rows) {
  const team_sheet teams = of == side::player ? teams_of_players(game) : teams_of(game.rules);
  if (teams.has_partners() && game.team_count() > 1)
    table.add({"Team"}, rows, [&](stretch row) {
      const unsigned up_to_captain = (2U << teams.captain_of(static_cast<int>(row.first))) - 1;
      return std::string(1, static_cast<char>('A' + teams.count_among(up_to_captain) - 1));
    });
  if (game.judged_by() == aim::to_win && game.team_count() > 1)
    add_wins(table, played_match, of, rows);
  else
    add_standings(table, game, played_match, of, rows);
}

std::string spread_of_wins(const tally& counts) {
  if (counts.wins.empty()) return "";
  const auto [fewest, most] = std::ranges::minmax(counts.wins);
  return fmt::format("Single players won from {} to {}. ", grouped(fewest), counted(most, "game"));
}

void show_players(screen& page, const match& game, const match_result& played_match) {
  std::vector<stretch> rows = player_stretches(game.players);
  const bool is_grouped = rows.size() < game.players.size();
  const bool is_cut = rows.size() > limits::player_rows;
  if (is_cut) {
    std::ranges::stable_sort(rows, std::greater{}, [&](stretch row) {
      return rate_of(played_match, side::player, row.first, row.count).known();
    });
    rows.resize(limits::player_rows);
  }

  text_table table;
  table.add({"Player", false, squeeze::shorten}, rows, [&](stretch row) {
    const std::string name = printable(game.players[row.first].name);
    return row.count == 1 ? name : fmt::format("{} and {} more", name, grouped(row.count - 1));
  });
  table.add({"Strategy", false, squeeze::drop}, rows,
            [&](stretch row) { return strategy_text(*game.players[row.first].plays); });
  add_figures(table, game, played_match, side::player, rows);
  for (const std::string& name : facts_of(game.rules).player_measures())
    if (measure_of(game, 0) != measure{name, 0})
      table.add({"Mean " + name, true, squeeze::drop_last}, rows, [&](stretch row) {
        return mean_text(mean_of(played_match, {name, static_cast<int>(row.first)}));
      });
  table.add({"Exploitability", true, squeeze::drop_last}, rows, [&](stretch row) {
    const rate figure = exploitability_in(played_match, row.first);
    return figure.exact ? exact_text(*figure.exact, figure.exact_error, any_size) : "";
  });
  page.table(std::move(table));
  if (is_grouped || is_cut)
    page.paragraph(
        fmt::format("{}{}{}--format csv lists all {}.",
                    is_grouped ? "Players who play alike share a row, at the mean rate of one. " : "",
                    is_cut ? fmt::format("These are the best {} rows. ", rows.size()) : "",
                    spread_of_wins(played_match.counts), counted(game.players.size(), "player")),
        ink::faint);
}

void show_seats(screen& page, const match& game, const match_result& played_match) {
  const std::size_t seats = game.players.size();
  if (!rate_of(played_match, side::seat, 0).known()) return;
  const std::size_t per_row = (seats + limits::seat_rows - 1) / limits::seat_rows;
  std::vector<stretch> rows;
  for (std::size_t first = 0; first < seats; first += per_row)
    rows.push_back({first, std::min(per_row, seats - first)});

  text_table table;
  table.add({"Seat"}, rows, [](stretch row) {
    return grouped(row.first + 1) + (row.count > 1 ? "–" + grouped(row.first + row.count) : "");
  });
  add_figures(table, game, played_match, side::seat, rows);
  page.gap();
  page.table(std::move(table));
  if (per_row > 1) page.paragraph("Each row has the mean rate of one of its seats.", ink::faint);
  if (teams_of(game.rules).has_partners() && !teams_of_players(game).has_partners())
    page.paragraph("Teams go by seat, so partners change as the seats rotate.", ink::faint);
}

/// "17.25 turns on average (exact 17.251234567)". Either figure may be empty.
std::string beside_exact(const std::string& simulated, const std::string& exact, const std::string& words) {
  if (simulated.empty()) return exact + words + " (exact)";
  return simulated + words + (exact.empty() ? "" : " (exact " + exact + ")");
}

void show_lengths(screen& page, const match& game, const match_result& played_match) {
  const rate length = mean_of(played_match, measure::length());
  if (!length.known()) return;
  const game_facts& facts = facts_of(game.rules);
  const tally& counts = played_match.counts;
  const std::optional<exact_figures>& exact = played_match.exact;
  const std::string units = facts.length_unit + 's';
  page.gap();
  page.paragraph(
      fmt::format("{}: {}", facts.length_name,
                  beside_exact(figure_or_blank(length.simulated, aim::fewest_turns),
                               length.exact ? exact_text(*length.exact, length.exact_error, any_size) : "",
                               fmt::format(" {} on average", units))));
  if (length.simulated) show_histogram(page, distribution_of(game, counts, measure::length()), units);
  if (const std::uint64_t games = counts.without_winner(); games > 0 && game.team_count() > 1)
    page.paragraph(fmt::format("No one won {} ({}).", counted(games, "game"),
                               percent(static_cast<double>(games) / static_cast<double>(counts.games))));
  if (!facts.has_ties || game.players.size() == 1) return;
  const std::string ties =
      length.simulated ? percent(static_cast<double>(counts.ties) / static_cast<double>(counts.games)) : "";
  page.paragraph("Ties that order decides: " +
                 beside_exact(ties, exact ? exact_text(exact->tie_chance, exact->error) : "", " of games"));
}

void show_single_game(screen& page, const match& game, const tally& counts) {
  if (counts.finished() == 0) return;
  const game_facts& facts = facts_of(game.rules);
  page.paragraph(fmt::format("{} {}: {}.", printable(who_won(game, counts)), facts.length_name,
                             counted(counts.total(measure::length()), facts.length_unit)));
}

} // namespace

void show_match(screen& page, const result& played, const match& game, const match_result& played_match) {
  if (played_match.forfeit) return;
  if (played_match.status == match_status::quit) return page.paragraph("A player quit, so no one won.");
  const bool is_single_game = played.simulated && (game.games == 1 || played.game_number);
  if (is_single_game) show_single_game(page, game, played_match.counts);
  if (is_single_game && !played_match.exact) return;

  // A rate from one game says nothing, so only the exact figures are shown.
  const match_result shown = is_single_game ? match_result{.exact = played_match.exact} : played_match;
  page.gap();
  show_players(page, game, shown);
  if (game.players.size() == 1)
    for (const std::string& name : facts_of(game.rules).player_measures())
      show_histogram(page, distribution_of(game, shown.counts, {name, 0}), name);
  if (game.order != seating::fixed && game.team_count() > 1) show_seats(page, game, shown);
  show_lengths(page, game, shown);
  show_notes(page, game, shown);
  if (!is_single_game) show_verdict(page, who_leads(game, shown));
}

} // namespace dicegame::formats
