// One match: who wins, what each seat is worth, and how long the games last.
#include "base/text.hpp"
#include "formats/conclusions.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace dicegame::formats {
namespace {

constexpr std::size_t widest_histogram = 48;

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
  std::vector<rate> rates;
  rates.reserve(rows.size());
  for (const stretch row : rows) rates.push_back(rate_of(played_match, of, row.first, row.count));
  add_rates(table, rates);
}

void add_means(text_table& table, const match_result& played_match, const std::string& name,
               const std::vector<stretch>& rows) {
  table.add({"Mean " + name, true, squeeze::drop_last}, rows, [&](stretch row) {
    const rate mean = mean_of(played_match, {name, static_cast<int>(row.first)});
    if (!mean.simulated) return mean.exact ? exact_text(*mean.exact, mean.exact_error) : "";
    const auto text = [decimals = decimals_of(*mean.simulated, aim::most_points)](double figure) {
      return figure_text(figure, aim::most_points, decimals);
    };
    return text(*mean.simulated) + (mean.interval ? " ± " + text(mean.margin()) : "");
  });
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
  add_losses(table, {loss_rate(game, played_match)});
  if (game.players.size() == 1)
    add_rates(table, {standing_of(game, played_match, 0)}, game.judged_by(), standing_heading(game));
  else
    add_wins(table, played_match, side::player, rows);
  for (const std::string& name : facts_of(game.rules).player_measures())
    if (measure_of(game.judged_by()) != measure{name, 0}) add_means(table, played_match, name, rows);
  if (game.players.size() == 1) table.bars.clear();
  page.table(std::move(table));
  if (is_grouped || is_cut)
    page.paragraph(
        fmt::format("{}{}{}--format csv lists all {}.",
                    is_grouped ? "Players who play alike share a row, at the mean rate of one. " : "",
                    is_cut ? fmt::format("These are the best {} rows. ", rows.size()) : "",
                    spread_of_wins(played_match.counts), counted(game.players.size(), "player")),
        ink::faint);
}

void show_seats(screen& page, std::size_t seats, const match_result& played_match) {
  if (!rate_of(played_match, side::seat, 0).known()) return;
  const std::size_t per_row = (seats + limits::seat_rows - 1) / limits::seat_rows;
  std::vector<stretch> rows;
  for (std::size_t first = 0; first < seats; first += per_row)
    rows.push_back({first, std::min(per_row, seats - first)});

  text_table table;
  table.add({"Seat"}, rows, [](stretch row) {
    return grouped(row.first + 1) + (row.count > 1 ? "–" + grouped(row.first + row.count) : "");
  });
  add_wins(table, played_match, side::seat, rows);
  page.gap();
  page.table(std::move(table));
  if (per_row > 1) page.paragraph("Each row has the mean rate of one of its seats.", ink::faint);
}

/// The bucket that holds that quantile: a `share` of 0.5 gives the median's.
std::size_t bucket_at(const std::vector<std::uint64_t>& counts, double share) {
  double left = share * std::accumulate(counts.begin(), counts.end(), 0.0);
  std::size_t bucket = 0;
  while (bucket + 1 < counts.size() && (left -= static_cast<double>(counts[bucket])) > 0) ++bucket;
  return bucket;
}

std::string skyline(std::span<const std::uint64_t> buckets, std::size_t per_column) {
  constexpr std::array heights{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::vector<double> columns((buckets.size() + per_column - 1) / per_column);
  for (std::size_t i = 0; i < buckets.size(); ++i) columns[i / per_column] += static_cast<double>(buckets[i]);
  const double tallest = *std::ranges::max_element(columns);
  std::string drawn;
  for (const double games : columns)
    drawn += heights[static_cast<std::size_t>(std::ceil(games / tallest * 8))];
  return drawn;
}

void show_histogram(screen& page, const distribution& games, const std::string& units) {
  constexpr double tail = 0.0005; // a few freak games would squeeze the rest into a corner
  const std::size_t first = bucket_at(games.counts, tail);
  const std::size_t last = bucket_at(games.counts, 1 - tail);
  const auto start_of = [&](std::size_t bucket, std::int64_t offset = 0) {
    const std::int64_t number = games.lowest() + static_cast<std::int64_t>(bucket) * games.width() + offset;
    return (number < 0 ? "-" : "") + grouped(std::abs(number));
  };
  const std::string shortest = start_of(first);
  const bool is_open = games.is_open_ended() && last + 1 == games.counts.size();
  const std::string longest = (is_open ? start_of(last) + '+' : start_of(last + 1, -1)) + ' ' + units;
  const std::size_t labels = shortest.size() + longest.size() + 4;
  if (first == last || page.columns() < labels + 2) return;
  const std::size_t room = std::min(page.columns() - labels, widest_histogram);
  const auto buckets = std::span{games.counts}.subspan(first, last - first + 1);
  page.line(fmt::format("  {} {} {}", page.painted(shortest, ink::faint),
                        page.painted(skyline(buckets, (buckets.size() + room - 1) / room), ink::bar),
                        page.painted(longest, ink::faint)));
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
                  beside_exact(length.simulated ? figure_text(*length.simulated, aim::fewest_turns) : "",
                               length.exact ? exact_text(*length.exact, length.exact_error) : "",
                               fmt::format(" {} on average", units))));
  if (length.simulated) show_histogram(page, distribution_of(game, counts, measure::length()), units);
  if (const std::uint64_t games = counts.without_winner(); games > 0 && game.players.size() > 1)
    page.paragraph(fmt::format("No one won {} ({}).", counted(games, "game"),
                               percent(static_cast<double>(games) / static_cast<double>(counts.games))));
  if (!facts.has_ties || game.players.size() == 1) return;
  const std::string ties =
      length.simulated ? percent(static_cast<double>(counts.ties) / static_cast<double>(counts.games)) : "";
  page.paragraph("Ties that order decides: " +
                 beside_exact(ties, exact ? exact_text(exact->tie_chance, exact->error) : "", " of games"));
}

void show_notes(screen& page, const match& game, const match_result& played_match) {
  const std::set<measure> notes = notes_in(facts_of(game.rules), played_match);
  if (notes.empty()) return;
  text_table table;
  table.add({"Note", false, squeeze::shorten}, notes,
            [](const measure& note) { return printable(note.name); });
  table.add({"Player", false, squeeze::shorten}, notes, [&](const measure& note) {
    return note.is_of_table() ? "" : printable(game.players[note.player].name);
  });
  std::vector<rate> means;
  means.reserve(notes.size());
  for (const measure& note : notes) means.push_back(mean_of(played_match, note));
  add_rates(table, means, aim::most_points, "Mean");
  table.bars.clear(); // the notes have no common scale
  page.gap();
  page.table(std::move(table));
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
  const std::size_t seats = game.players.size();
  page.gap();
  show_players(page, game, shown);
  if (seats == 1)
    for (const std::string& name : facts_of(game.rules).player_measures())
      show_histogram(page, distribution_of(game, shown.counts, {name, 0}), name);
  if (game.order != seating::fixed && seats > 1) show_seats(page, seats, shown);
  show_lengths(page, game, shown);
  show_notes(page, game, shown);
  if (!is_single_game) show_verdict(page, who_leads(game, shown));
}

} // namespace dicegame::formats
