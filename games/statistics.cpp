#include "games/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace dicegame {
namespace {

constexpr double rate_resolution = 1e-12; // exact chances that differ by less are rounding apart

/// One simulated match. Exact chances and forfeits are certain, and so leave no sample.
struct sample {
  std::uint64_t match = 0;
  double wins = 0;
  double games = 0;
};

// Robbins's bound, which a mean stays within at every number of games at once. It is tightest at a few
// hundred.
double z_at_any_time(std::uint64_t games) {
  constexpr double tuned_for = 100;
  constexpr double risk = 0.05;
  const double share = static_cast<double>(std::max<std::uint64_t>(games, 1)) / tuned_for;
  return std::sqrt((1 + 1 / share) * std::log((1 + share) / (risk * risk)));
}

/// `offset` was taken from each number before it was counted.
rate mean_of(const distribution& numbers, const match_result& played_match, int offset = 0) {
  const std::uint64_t count = played_match.counts.finished();
  if (count == 0 || numbers.counts.empty()) return {};
  const auto size = static_cast<double>(count);
  const double mean = static_cast<double>(numbers.sum + wide{offset} * count) / size;
  if (count == 1) return {mean};
  const double reach = reach_of_mean(played_match) * std::sqrt(numbers.spread(count) / (size - 1) / size);
  return {mean, {mean - reach, mean + reach}};
}

rate with_exact(const rate& simulated, std::optional<double> exact, const exact_figures& among) {
  return {simulated.simulated, simulated.interval, exact, among.error};
}

struct entrant {
  ranking_row row;
  std::vector<sample> samples = {}; // in the order of the matches
  double sum_of_rates = 0;
  double sum_of_chances = 0;
  std::uint64_t chances = 0;

  void count(const match& game, const match_result& played_match, std::size_t player, bool simulated);
  void take_means();

  // A few imagined games, half of them won and shared among the matches, keep a short match or a clean sweep
  // from looking certain.
  double imagined_games() const { return z_95 * z_95 / static_cast<double>(row.matches); }
  double cautious_rate(const sample& one) const {
    return (one.wins + imagined_games() / 2) / (one.games + imagined_games());
  }

  double variance() const {
    double sum = 0;
    for (const sample& one : samples)
      sum += cautious_rate(one) * (1 - cautious_rate(one)) / (one.games + imagined_games());
    return sum / static_cast<double>(row.matches) / static_cast<double>(row.matches);
  }
};

void entrant::count(const match& game, const match_result& played_match, std::size_t player, bool simulated) {
  if (played_match.forfeit) {
    ++(static_cast<std::size_t>(played_match.forfeit->player) == player ? row.matches : row.left_out);
    return;
  }
  if (simulated ? played_match.counts.games == 0 : !played_match.exact) return;
  ++row.matches;
  if (row.judged_by != aim::to_win) row.mean = mean_alone(played_match, row.judged_by);
  if (played_match.exact) {
    sum_of_chances += played_match.exact->win_chance[player];
    row.exact_error = std::max(row.exact_error, played_match.exact->error);
    ++chances;
  }
  if (!simulated) return;
  const auto games = static_cast<double>(played_match.counts.games);
  const double telling = telling_games(played_match.counts, player);
  samples.push_back({game.id, played_match.counts.wins_of(player) * (telling / games), telling});
  sum_of_rates += played_match.counts.wins_of(player) / games;
}

void entrant::take_means() {
  if (row.matches == 0) return;
  const auto matches = static_cast<double>(row.matches);
  if (chances > 0 && chances + row.forfeits == row.matches) row.exact = sum_of_chances / matches;
  row.win_rate = samples.empty() ? row.exact.value_or(0) : sum_of_rates / matches;
  const double reach = z_95 * std::sqrt(variance());
  row.interval = {std::max(row.win_rate - reach, 0.0), std::min(row.win_rate + reach, 1.0)};
}

/// It is negative: in a match that they share, one's win is the other's loss.
double covariance(const entrant& one, const entrant& other) {
  double sum = 0;
  for (const sample& own : one.samples) {
    const auto shared = std::ranges::lower_bound(other.samples, own.match, {}, &sample::match);
    if (shared != other.samples.end() && shared->match == own.match)
      sum -= one.cautious_rate(own) * other.cautious_rate(*shared) / (own.games + one.imagined_games());
  }
  return sum / static_cast<double>(one.row.matches) / static_cast<double>(other.row.matches);
}

/// Greater is better.
std::pair<bool, std::optional<double>> standing(const entrant& each) {
  const ranking_row& row = each.row;
  const std::optional<double> figure = row.judged_by == aim::to_win ? row.win_rate : row.mean.known();
  if (row.matches == 0 || !figure) return {row.forfeits == 0, std::nullopt};
  return {row.forfeits == 0, rounded(row.judged_by == aim::fewest_turns ? -*figure : *figure)};
}

bool too_close(const entrant& ahead, const entrant& behind) {
  if (!standing(behind).second || standing(ahead).first != standing(behind).first) return false;
  if (ahead.row.judged_by != aim::to_win) {
    const auto reach = [](const entrant& each) {
      return (each.row.mean.interval[1] - each.row.mean.interval[0]) / 2;
    };
    return *standing(ahead).second - *standing(behind).second <= std::hypot(reach(ahead), reach(behind));
  }
  const double variance = ahead.variance() + behind.variance() - 2 * covariance(ahead, behind);
  return ahead.row.win_rate - behind.row.win_rate <= z_95 * std::sqrt(variance) + rate_resolution;
}

void append_ranked(std::vector<entrant> field, std::vector<ranking_row>& rows) {
  for (entrant& each : field) each.take_means();
  std::ranges::stable_sort(field, std::greater{}, standing);
  for (std::size_t i = 0; i < field.size(); ++i) {
    ranking_row& row = field[i].row;
    const bool is_level = i > 0 && standing(field[i]) == standing(field[i - 1]);
    row.rank = is_level ? field[i - 1].row.rank : static_cast<int>(i) + 1;
    row.too_close_to_next = i + 1 < field.size() && too_close(field[i], field[i + 1]);
    rows.push_back(row);
  }
}

std::vector<entrant> entrants_of(const result& played, std::uint64_t point) {
  std::unordered_map<std::string, std::uint64_t> forfeits;
  for (const auto& [id, played_match] : played.at_point(point))
    if (played_match.forfeit)
      ++forfeits[played.played.match_at(id).players[played_match.forfeit->player].name];
  const auto is_offender = [&](const player& each) { return forfeits.contains(each.name); };

  std::vector<entrant> field;
  std::unordered_map<std::string, std::size_t> places;
  for (const auto& [id, played_match] : played.at_point(point)) {
    const match game = played.played.match_at(id);
    const bool seats_offender = std::ranges::any_of(game.players, is_offender);
    for (std::size_t number = 0; number < game.players.size(); ++number) {
      const player& each = game.players[number];
      const auto [place, is_new] = places.try_emplace(each.name, field.size());
      if (is_new)
        field.push_back({{.name = each.name,
                          .judged_by = game.judged_by(),
                          .forfeits = is_offender(each) ? forfeits[each.name] : 0,
                          .point = point,
                          .parameters = game.parameters}});
      if (seats_offender && !is_offender(each))
        ++field[place->second].row.left_out;
      else
        field[place->second].count(game, played_match, number, played.simulated);
    }
  }
  return field;
}

} // namespace

double rounded(double figure) {
  return std::round(figure * 1e12) / 1e12;
}

rate mean_length(const match_result& played_match) {
  const tally& counts = played_match.counts;
  rate figures = mean_of(counts.further_turns, played_match, counts.total_length > 0 ? 1 : 0);
  if (counts.finished() > 0)
    figures.simulated = static_cast<double>(counts.total_length) / static_cast<double>(counts.finished());
  return played_match.exact ? with_exact(figures, played_match.exact->mean_length, *played_match.exact)
                            : figures;
}

rate mean_points(const match_result& played_match, std::size_t player) {
  const tally& counts = played_match.counts;
  const rate figures = counts.points.empty() ? rate{} : mean_of(counts.points[player], played_match);
  return played_match.exact ? with_exact(figures, played_match.exact->mean_points, *played_match.exact)
                            : figures;
}

rate mean_alone(const match_result& played_match, aim judged_by) {
  return judged_by == aim::most_points ? mean_points(played_match, 0) : mean_length(played_match);
}

std::array<double, 2> wilson_interval(double wins, double games, double z) {
  if (games == 0) return {0, 1};
  const double rate = wins / games;
  const double pull = z * z / games;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double reach = z * std::sqrt((std::max(rate * (1 - rate), 0.0) + pull / 4) / games) / (1 + pull);
  return {wins == 0 ? 0 : centre - reach, wins >= games ? 1 : centre + reach};
}

double z_of(const match_result& played_match) {
  return played_match.until_clear ? z_at_any_time(played_match.counts.games) : z_95;
}

double reach_of_mean(const match_result& played_match) {
  return z_of(played_match) * std::sqrt(std::max<double>(played_match.counts.set_wins.size(), 1));
}

// A few imagined sets, half of them swept and half lost, keep sets that all went alike from looking certain.
double telling_games(const tally& counts, std::optional<std::size_t> player) {
  const std::size_t players = counts.set_wins.size();
  const std::uint64_t whole_sets = counts.games / std::max<std::size_t>(players, 1);
  const auto sets = static_cast<double>(whole_sets);
  if (players == 0 || !player || whole_sets == 0) return sets;
  constexpr double imagined = z_95 * z_95;
  const double parts_of_set = static_cast<double>(players) * detail::parts_of_win;
  const double rate = counts.wins_of(*player) / static_cast<double>(counts.games);
  const double cautious = (rate * sets + imagined / 2) / (sets + imagined);
  const double spread = counts.set_wins[*player].spread(whole_sets) / (parts_of_set * parts_of_set) +
                        imagined / 2 * (rate * rate + (1 - rate) * (1 - rate));
  return sets * (sets + imagined) * cautious * (1 - cautious) / spread;
}

std::uint64_t look_after(std::uint64_t games) {
  std::uint64_t look = 32;
  while (look <= games) look += look / 8 * 2;
  return look;
}

// Each one's interval must leave out their mean, which is a half unless no one wins some games.
std::optional<std::size_t> clearly_better(const tally& counts) {
  if (counts.games == 0 || counts.wins.size() != 2) return std::nullopt;
  const auto games = static_cast<double>(counts.games);
  const double mean = (counts.wins_of(0) + counts.wins_of(1)) / 2 / games;
  for (const std::size_t player : {0, 1}) {
    const double telling = telling_games(counts, player);
    const auto [low, high] =
        wilson_interval(counts.wins_of(player) * (telling / games), telling, z_at_any_time(counts.games));
    if (low <= mean && mean <= high) return std::nullopt;
  }
  return counts.wins_of(0) > counts.wins_of(1) ? 0 : 1;
}

bool is_over(const match& game, const tally& counts) {
  return counts.games >= game.games ||
         (game.until_clear && counts.games > 0 && look_after(counts.games - 1) == counts.games &&
          clearly_better(counts));
}

std::vector<ranking_row> ranking(const result& played) {
  std::vector<ranking_row> rows;
  for (auto next = played.matches.begin(); next != played.matches.end();) {
    const std::uint64_t point = next->first / played.played.matches_per_point;
    append_ranked(entrants_of(played, point), rows);
    next = played.at_point(point).end();
  }
  return rows;
}

} // namespace dicegame
