#include "games/statistics.hpp"

#include "games/match_measures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_map>

namespace dicegame {
namespace {

constexpr double rate_resolution = 1e-12; // a smaller gap between exact chances is a rounding error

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

rate simulated_mean(const distribution& numbers, const match_result& played_match) {
  const std::uint64_t finished = played_match.counts.finished();
  if (finished == 0) return {};
  const double mean = numbers.mean(finished);
  if (finished == 1) return {mean};
  const double reach = reach_of_mean(played_match) * standard_error(numbers.spread(finished), finished);
  const double low = numbers.is_of_lengths() ? std::max(mean - reach, 0.0) : mean - reach;
  return {mean, {{low, mean + reach}}};
}

rate with_exact(const rate& simulated, double exact, double error) {
  return {simulated.simulated, simulated.interval, exact, error};
}

/// The mean over so many `matches`, of which those that are not among `means` count as 0.
rate mean_over(const std::map<std::uint64_t, rate>& means, std::uint64_t matches) {
  if (means.empty()) return {};
  if (matches == 1) return means.begin()->second;
  const auto count = static_cast<double>(matches);
  rate all{0, {{0, 0}}, 0};
  double squared_margins = 0;
  for (const auto& [match, each] : means) {
    if (!each.interval) all.interval.reset();
    all.simulated = all.simulated && each.simulated ? std::optional{*all.simulated + *each.simulated / count}
                                                    : std::nullopt;
    all.exact = all.exact && each.exact ? std::optional{*all.exact + *each.exact / count} : std::nullopt;
    all.exact_error = std::max(all.exact_error, each.exact_error);
    squared_margins += each.margin() * each.margin();
  }
  const double margin = std::sqrt(squared_margins) / count;
  if (all.interval) all.interval = {*all.simulated - margin, *all.simulated + margin};
  return all;
}

struct entrant {
  ranking_row row;
  std::vector<sample> samples = {};         // in the order of the matches
  std::map<std::uint64_t, rate> means = {}; // by match, if it is judged by a measure
  double sum_of_rates = 0;
  double sum_of_chances = 0;
  std::uint64_t chances = 0;
  double levelled_losses = 0;

  void count(const match& game, const match_result& played_match, std::size_t player, bool simulated);
  void take_means();

  /// The figure that ranks it, after its losses.
  rate figure() const {
    return row.judged_by == aim::to_win ? rate{row.win_rate, row.interval, row.exact} : row.mean;
  }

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
  if (const auto measured = measure_of(game, player)) means[game.id] = mean_of(played_match, *measured);
  row.losses = loss_rate(game, played_match);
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
  row.mean = mean_over(means, row.matches);
  if (chances > 0 && chances + row.forfeits == row.matches) row.exact = sum_of_chances / matches;
  row.win_rate = samples.empty() ? row.exact.value_or(0) : sum_of_rates / matches;
  const double reach = z_95 * std::sqrt(variance());
  row.interval = {std::max(row.win_rate - reach, 0.0), std::min(row.win_rate + reach, 1.0)};
}

/// The covariance of two win rates is negative, since in a match between them one's win is the other's loss.
double covariance(const entrant& one, const entrant& other) {
  double sum = 0;
  for (const sample& own : one.samples) {
    const auto shared = std::ranges::lower_bound(other.samples, own.match, {}, &sample::match);
    if (shared != other.samples.end() && shared->match == own.match)
      sum -= one.cautious_rate(own) * other.cautious_rate(*shared) / (own.games + one.imagined_games());
  }
  return sum / static_cast<double>(one.row.matches) / static_cast<double>(other.row.matches);
}

/// Greater is better: never to forfeit, then to have a figure, then to lose seldom, and then the figure. A
/// payoff of 0 may be a good one, so among offenders who play for payoffs, fewer forfeits come first.
std::tuple<std::int64_t, bool, double, double> standing(const entrant& each) {
  const ranking_row& row = each.row;
  const auto offences = static_cast<std::int64_t>(
      row.judged_by == aim::most_payoff ? row.forfeits : std::min<std::uint64_t>(row.forfeits, 1));
  const std::optional<double> figure = each.figure().surest();
  if (row.matches == 0 || !figure) return {-offences, false, 0, 0};
  return {-offences, true, -each.levelled_losses,
          rounded(row.judged_by == aim::fewest_turns ? -*figure : *figure)};
}

/// Whether chance could explain the gap between two simulated figures. `covariance` is in squared margins.
bool is_within_chance(const rate& one, const rate& other, double covariance = 0) {
  if (!one.interval || !other.interval) return true;
  const double gap = *one.simulated - *other.simulated;
  return gap * gap <= one.margin() * one.margin() + other.margin() * other.margin() - 2 * covariance;
}

/// At worst, one's gain in a match between the two is the other's loss.
double least_covariance_of_means(const entrant& one, const entrant& other) {
  double sum = 0;
  for (const auto& [match, own] : one.means)
    if (const auto shared = other.means.find(match); shared != other.means.end())
      sum -= own.margin() * shared->second.margin();
  return sum / static_cast<double>(one.row.matches) / static_cast<double>(other.row.matches);
}

bool too_close(const entrant& ahead, const entrant& behind) {
  if (behind.row.matches == 0 || !behind.figure().known() ||
      std::get<0>(standing(ahead)) != std::get<0>(standing(behind)))
    return false;
  if (ahead.figure().exact && behind.figure().exact) return standing(ahead) == standing(behind);
  if (ahead.levelled_losses != behind.levelled_losses)
    return is_within_chance(ahead.row.losses, behind.row.losses);
  if (ahead.row.judged_by != aim::to_win)
    return is_within_chance(ahead.row.mean, behind.row.mean, least_covariance_of_means(ahead, behind));
  const double variance = ahead.variance() + behind.variance() - 2 * covariance(ahead, behind);
  return ahead.row.win_rate - behind.row.win_rate <= z_95 * std::sqrt(variance) + rate_resolution;
}

void append_ranked(std::vector<entrant> field, std::vector<ranking_row>& rows) {
  std::vector<rate> losses;
  losses.reserve(field.size());
  for (entrant& each : field) {
    each.take_means();
    losses.push_back(each.row.losses);
  }
  for (std::size_t i = 0; const double level : levelled(losses)) field[i++].levelled_losses = level;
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

// Beyond the table, the expansion 26.7.5 of Abramowitz and Stegun is right to six decimals.
double t_95(std::uint64_t samples) {
  constexpr std::array table{12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119, 2.3646243,
                             2.3060041,  2.2621572, 2.2281389, 2.2009852, 2.1788128, 2.1603687, 2.1447867,
                             2.1314495,  2.1199053, 2.1098156, 2.1009220, 2.0930241, 2.0859634};
  const std::uint64_t degrees = std::max<std::uint64_t>(samples, 2) - 1;
  if (degrees <= table.size()) return table[degrees - 1];
  constexpr double z2 = z_95 * z_95;
  constexpr double g1 = (z2 + 1) / 4;
  constexpr double g2 = ((5 * z2 + 16) * z2 + 3) / 96;
  constexpr double g3 = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
  constexpr double g4 = ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160;
  const auto n = static_cast<double>(degrees);
  return z_95 * (1 + (g1 + (g2 + (g3 + g4 / n) / n) / n) / n);
}

double standard_error(double spread, std::uint64_t samples) {
  const auto count = static_cast<double>(samples);
  return std::sqrt(spread / (count - 1) / count);
}

rate mean_of(const match_result& played_match, const measure& measured) {
  const std::map<measure, distribution>& counted = played_match.counts.measures;
  rate figures;
  if (counted.contains(measured) || measured.is_note_of_rules())
    figures =
        simulated_mean(counted.contains(measured) ? counted.at(measured) : distribution{}, played_match);
  if (!played_match.exact) return figures;

  const exact_figures& exact = *played_match.exact;
  const auto solved = exact.means.find(measured);
  const bool is_among_solved_notes = measured.is_note_of_rules() && exact.error_of_notes;
  if (solved == exact.means.end() && !is_among_solved_notes) return figures;
  return with_exact(figures, solved != exact.means.end() ? solved->second : 0,
                    is_among_solved_notes ? *exact.error_of_notes : exact.error);
}

note_frequency frequency_of(const tally& counts, const measure& note) {
  if (counts.finished() == 0 || !(note.is_note_of_rules() || counts.notes.contains(note))) return {};
  const occurrence seen = counts.notes.contains(note) ? counts.notes.at(note) : occurrence{};
  return {static_cast<double>(seen.games) / static_cast<double>(counts.finished()),
          note.is_of_table() ? std::nullopt : seen.win_rate()};
}

rate loss_rate(const match& game, const match_result& played_match) {
  if (game.judged_by() != aim::fewest_turns || played_match.forfeit) return {};
  rate figures;
  if (const tally& counts = played_match.counts; counts.games > 0) {
    const auto games = static_cast<double>(counts.games);
    const auto lost = static_cast<double>(counts.without_winner() + counts.unfinished);
    figures = {lost / games, wilson_interval(lost, games)};
  }
  if (!played_match.exact) return figures;
  const exact_figures& exact = *played_match.exact;
  const double lost = 1 - exact.win_chance[0];
  const bool is_rounding = facts_of(game.rules).has_sole_winner || lost <= exact.error + rate_resolution;
  return with_exact(figures, is_rounding ? 0 : lost, exact.error);
}

std::vector<double> levelled(std::span<const rate> rates) {
  std::vector<double> figures;
  figures.reserve(rates.size());
  for (const rate& each : rates) figures.push_back(each.surest().value_or(0));
  std::vector<std::size_t> order(rates.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t each) { return figures[each]; });
  for (std::size_t place = 1; place < order.size(); ++place) {
    const std::size_t lower = order[place - 1];
    const std::size_t higher = order[place];
    if (figures[higher] - figures[lower] <= rates[lower].exact_error + rates[higher].exact_error)
      figures[higher] = figures[lower];
  }
  return figures;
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

// The games of a mirrored set share their dice, so at worst a set tells as much as one game.
double reach_of_mean(const match_result& played_match) {
  const std::size_t games_in_set = std::max<std::size_t>(played_match.counts.set_wins.size(), 1);
  const double t = t_95(played_match.counts.finished() / games_in_set);
  return std::max(t, z_of(played_match)) * std::sqrt(static_cast<double>(games_in_set));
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

// Neither player's interval may hold the mean of their two rates. That mean is a half if every game is won.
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
