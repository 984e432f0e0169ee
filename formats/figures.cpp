#include "formats/figures.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <span>

namespace dicegame::formats {
namespace {

template <class Number>
Number sum_of(const std::vector<Number>& all, std::size_t first, std::size_t count) {
  const auto part = std::span{all}.subspan(first, count);
  return std::accumulate(part.begin(), part.end(), Number{});
}

/// A tiny negative figure would be written as "-0.00".
std::string without_sign_of_zero(std::string text) {
  if (text.starts_with('-') && text.find_first_of("123456789") == std::string::npos) text.erase(0, 1);
  return text;
}

} // namespace

std::uint64_t wins_of(const match_result& played_match, side of, std::size_t first, std::size_t count) {
  const auto& wins = of == side::player ? played_match.counts.wins : played_match.counts.seat_wins;
  return wins.empty() ? 0 : sum_of(wins, first, count);
}

rate rate_of(const match_result& played_match, side of, std::size_t first, std::size_t count) {
  rate figures;
  if (played_match.forfeit) return figures;
  const auto sharers = static_cast<double>(count);
  if (const std::uint64_t games = played_match.counts.games; games > 0) {
    double wins = 0;
    for (std::size_t i = first; i < first + count; ++i)
      wins += of == side::player ? played_match.counts.wins_of(i) : played_match.counts.seat_wins_of(i);
    const double telling =
        telling_games(played_match.counts, of == side::player ? std::optional{first} : std::nullopt);
    const auto [low, high] =
        wilson_interval(wins * (telling / static_cast<double>(games)), telling, z_of(played_match));
    figures.simulated = wins / static_cast<double>(games) / sharers;
    figures.interval = {{low / sharers, high / sharers}};
  }
  if (played_match.exact) {
    const auto& chances =
        of == side::player ? played_match.exact->win_chance : played_match.exact->seat_win_chance;
    if (!chances.empty()) figures.exact = sum_of(chances, first, count) / sharers;
    figures.exact_error = played_match.exact->error;
  }
  return figures;
}

// With fixed seating a seat's rate is its player's, and some results have exact rates only for players.
rate rate_of_seat(const match& game, const match_result& played_match, std::size_t seat) {
  return rate_of(played_match, game.order == seating::fixed ? side::player : side::seat, seat);
}

rate rate_of(const ranking_row& row, bool simulated) {
  return row.judged_by == aim::to_win ? win_rate_of(row, simulated) : row.mean;
}

// One who plays alone for points or turns has none.
rate win_rate_of(const ranking_row& row, bool simulated) {
  if (row.matches == 0 || (row.judged_by != aim::to_win && row.judged_by != aim::most_payoff)) return {};
  if (!simulated) return {.exact = row.win_rate, .exact_error = row.exact_error};
  const bool has_only_forfeits = row.forfeits == row.matches;
  return {rounded(row.win_rate), has_only_forfeits ? std::nullopt : std::optional{row.interval}, row.exact,
          row.exact_error};
}

rate standing_of(const match& game, const match_result& played_match, std::size_t player) {
  const std::optional<measure> measured = measure_of(game, player);
  return measured ? mean_of(played_match, *measured) : rate_of(played_match, side::player, player);
}

rate standing_of_seat(const match& game, const match_result& played_match, std::size_t seat) {
  return game.judged_by() == aim::most_payoff
             ? mean_of(played_match, measure::payoff_of_seat(static_cast<int>(seat)))
             : rate_of_seat(game, played_match, seat);
}

rate exploitability_in(const match_result& played_match, std::size_t player) {
  const std::optional<exact_figures>& exact = played_match.exact;
  if (!exact || played_match.forfeit || player >= exact->exploitability.size()) return {};
  return {.exact = exact->exploitability[player], .exact_error = exact->error_of_exploitability};
}

team_sheet teams_of_players(const match& game) {
  const team_sheet& of_seats = teams_of(game.rules);
  const int seats = static_cast<int>(game.players.size());
  for (int seat = 0; of_seats.has_partners() && game.order != seating::fixed && seat < seats; ++seat) {
    const int partner = of_seats.captain_of(seat);
    if (of_seats.captain_of((seat + 1) % seats) != of_seats.captain_of((partner + 1) % seats)) return {};
  }
  return of_seats;
}

bool shows_losses(const rate& losses) {
  return losses.surest() > 0;
}

bool is_partial(const result& played) {
  const auto has = [&](match_status status) {
    return std::ranges::any_of(played.matches,
                               [&](const auto& each) { return each.second.status == status; });
  };
  return has(match_status::partial) || (!played.complete && !has(match_status::quit));
}

std::string percent(double share, int decimals) {
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

int decimals_of(double figure, aim judged_by) {
  constexpr int most = 9;
  const double shown = std::abs(judged_by == aim::to_win ? 100 * figure : figure);
  if (shown >= 1 || shown < std::pow(10, -most)) return 2;
  return std::min(2 - static_cast<int>(std::floor(std::log10(shown))), most);
}

std::string figure_text(double figure, aim judged_by, std::optional<int> decimals) {
  const int places = decimals.value_or(decimals_of(figure, judged_by));
  return without_sign_of_zero(judged_by == aim::to_win ? percent(figure, places)
                                                       : fmt::format("{:.{}f}", figure, places));
}

std::string figure_or_blank(std::optional<double> figure, aim judged_by) {
  return figure ? figure_text(*figure, judged_by) : "";
}

const char* name_of(match_status status) {
  constexpr std::array names{"finished", "partial", "forfeit", "quit"};
  return names[static_cast<std::size_t>(status)];
}

const char* name_of(aim judged_by) {
  constexpr std::array names{"to_win", "most_points", "fewest_turns", "most_payoff"};
  return names[static_cast<std::size_t>(judged_by)];
}

std::string process_of(const player& seated) {
  return seated.plays->isolate ? "the process of " + seated.name : seated.plays->node;
}

std::string replay_command(const std::string& command, const match& game) {
  return command.empty() ? "" : fmt::format("{} --match {}", command, game.id);
}

std::string game_replay_command(const std::string& command, const match& game, const forfeit& cause) {
  return command.empty() || !cause.replay_game
             ? ""
             : fmt::format("{} --game-number {}", replay_command(command, game), *cause.replay_game);
}

std::string stored_decimals(double figure) {
  return std::abs(figure) < 1e6 ? without_sign_of_zero(fmt::format("{:.12f}", figure))
                                : fmt::format("{:.12e}", figure);
}

} // namespace dicegame::formats
