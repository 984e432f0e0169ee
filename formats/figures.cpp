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
    const std::uint64_t wins = wins_of(played_match, of, first, count);
    const auto [low, high] = wilson_interval(wins, games);
    figures.simulated = static_cast<double>(wins) / static_cast<double>(games) / sharers;
    figures.interval = {low / sharers, high / sharers};
  }
  if (played_match.exact) {
    const auto& chances =
        of == side::player ? played_match.exact->win_chance : played_match.exact->seat_win_chance;
    if (!chances.empty()) figures.exact = sum_of(chances, first, count) / sharers;
  }
  return figures;
}

rate rate_of(const ranking_row& row, bool simulated) {
  if (row.matches == 0) return {};
  if (!simulated) return {.exact = row.win_rate};
  constexpr double resolution = 1e12; // a mean of rates would otherwise print as 0.5609500000000001
  return {std::round(row.win_rate * resolution) / resolution, row.interval, row.exact};
}

std::optional<double> mean_length(const tally& counts) {
  if (counts.games == counts.unfinished) return std::nullopt;
  return static_cast<double>(counts.total_length) / static_cast<double>(counts.games - counts.unfinished);
}

std::optional<double> length_of(const match_result& played_match) {
  return played_match.exact ? played_match.exact->mean_length : mean_length(played_match.counts);
}

std::string percent(double share, int decimals) {
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

const char* name_of(match_status status) {
  constexpr std::array names{"finished", "partial", "forfeit", "quit"};
  return names[static_cast<std::size_t>(status)];
}

const char* name_of(seating order) {
  return order == seating::fixed ? "fixed" : "rotate";
}

std::string replay_command(const std::string& command, const match& game) {
  return command.empty() ? "" : fmt::format("{} --match {}", command, game.id);
}

std::string stored_decimals(double figure) {
  return figure < 1e6 ? fmt::format("{:.12f}", figure) : fmt::format("{:.12e}", figure);
}

} // namespace dicegame::formats
