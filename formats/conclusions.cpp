#include "formats/conclusions.hpp"

#include "base/text.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>

#include <numeric>

namespace dicegame::formats {
namespace {

/// Greater is better.
std::optional<double> merit_of(const rate& figures, bool is_cost = false) {
  if (!figures.known()) return std::nullopt;
  const double figure = figures.exact ? rounded(*figures.exact) : *figures.simulated;
  return is_cost ? -figure : figure;
}

/// Whether two simulated figures' intervals overlap. The mean of one game has none, and overlaps any other.
bool overlap(const rate& one, const rate& other) {
  if (!one.simulated || !other.simulated || one.exact) return false;
  return !one.interval || !other.interval ||
         (one.interval->front() <= other.interval->back() && other.interval->front() <= one.interval->back());
}

/// The best seat's figure less the worst's. Unknown without opponents.
rate gap_between_seats(const match& game, const match_result& played_match) {
  if (game.team_count() < 2) return {};
  std::vector<rate> seats;
  seats.reserve(game.players.size());
  for (std::size_t seat = 0; seat < game.players.size(); ++seat)
    seats.push_back(standing_of_seat(game, played_match, seat));
  const auto extremes = [&](auto figure_of) {
    const auto [lowest, highest] = std::ranges::minmax(seats, {}, figure_of);
    return std::pair{figure_of(lowest), figure_of(highest)};
  };
  rate gap{.exact_error = 2 * seats[0].exact_error};
  if (seats[0].exact) {
    const auto [worst, best] = extremes([](const rate& each) { return *each.exact; });
    gap.exact = best - worst;
  }
  if (seats[0].simulated) {
    const auto [worst, best] = extremes([](const rate& each) { return *each.simulated; });
    gap.simulated = best - worst;
  }
  if (seats[0].interval) {
    const auto [lowest_low, highest_low] = extremes([](const rate& each) { return each.interval->front(); });
    const auto [lowest_high, highest_high] = extremes([](const rate& each) { return each.interval->back(); });
    gap.interval = {{std::max(highest_low - lowest_high, 0.0), highest_high - lowest_low}};
  }
  return gap;
}

std::string with_interval(const rate& figures, aim judged_by = aim::to_win) {
  const bool is_zero = figures.exact && !figures.simulated && std::abs(*figures.exact) <= figures.exact_error;
  const int decimals = decimals_of(is_zero ? 0 : *figures.known(), judged_by);
  const auto text = [&](double figure) { return figure_text(figure, judged_by, decimals); };
  const std::optional<measure> measured = measure_of(judged_by);
  std::string figure = text(*figures.known());
  if (measured)
    figure = judged_by == aim::most_payoff ? "a mean payoff of " + figure
                                           : fmt::format("{} {} on average", figure, measured->name);
  const double last_digit = std::pow(10, -decimals) / (judged_by == aim::to_win ? 100 : 1);
  if (!figures.simulated && figures.exact_error > last_digit)
    return fmt::format("{} (give or take {})", figure, text(figures.exact_error + last_digit));
  if (!figures.interval) return figure + (figures.simulated ? "" : " (exact)");
  return fmt::format("{} (95% interval {} to {})", figure, text(figures.interval->front()),
                     text(figures.interval->back()));
}

/// The figure that a conclusion went by.
std::string surest_text(const rate& figures, aim judged_by = aim::to_win) {
  return with_interval(
      figures.exact ? rate{.exact = figures.exact, .exact_error = figures.exact_error} : figures, judged_by);
}

/// A sentence to follow a mean of turns, if some games were lost.
std::string losses_text(const rate& losses) {
  return shows_losses(losses)
             ? fmt::format(" The game is lost {} of the time.", figure_text(*losses.surest(), aim::to_win))
             : "";
}

std::string focus_among(const std::vector<std::string>& names, const std::vector<std::string>& swept) {
  for (const std::string& path : swept)
    for (const std::string& name : names) {
      // An entry with `count` makes "Bot 1" onward, and its path says just "Bot".
      const std::string entry = name.substr(0, name.size() - (name.ends_with(" 1") ? 2 : 0));
      if (path.starts_with("player." + name + '.') || path.starts_with("player." + entry + '.')) return name;
    }
  return names.front();
}

/// "Ada", or with partners "the team of Ada and Grace".
std::string name_of_team(const match& game, const team_sheet& teams, int captain,
                         const std::string& article = "the") {
  if (!teams.has_partners()) return game.players[captain].name;
  std::vector<std::string> names;
  for (int player = 0; player < std::ssize(game.players); ++player)
    if (teams.captain_of(player) == captain) names.push_back(game.players[player].name);
  return names.size() == 1 ? names.front() : article + " team of " + listed(names);
}

std::string how_it_does_alone(const match& game, const match_result& played_match) {
  constexpr std::array verbs{"succeeds in", "scores", "takes", "gets"};
  return fmt::format("{} {} {}.{}", game.players.size() == 1 ? game.players[0].name : "The team",
                     verbs[static_cast<std::size_t>(game.judged_by())],
                     with_interval(standing_of(game, played_match, 0), game.judged_by()),
                     losses_text(loss_rate(game, played_match)));
}

std::string who_leads_opponents(const match& game, const match_result& played_match) {
  const auto standing = [&](int player) { return standing_of(game, played_match, player); };
  const team_sheet teams = teams_of_players(game);
  std::vector<int> captains;
  for (int player = 0; player < std::ssize(game.players); ++player)
    if (teams.captain_of(player) == player) captains.push_back(player);
  std::ranges::stable_sort(captains, std::greater{}, [&](int player) { return merit_of(standing(player)); });

  const rate first = standing(captains[0]);
  const rate second = standing(captains[1]);
  const aim judged_by = game.judged_by();
  const bool is_to_win = judged_by == aim::to_win;
  const bool is_level = first.exact && (merit_of(first) == merit_of(second) ||
                                        *first.exact - *second.exact <= 2 * first.exact_error);
  if (is_level && first.exact_error > limits::loose_bounds)
    return fmt::format("Too close to call: the bounds of {} and {} overlap.",
                       name_of_team(game, teams, captains[0]), name_of_team(game, teams, captains[1]));
  if (is_level)
    return fmt::format("No one {} leads: the best {}, {}, is shared.",
                       teams.has_partners() ? "team" : "player", is_to_win ? "chance" : "mean payoff",
                       figure_text(rounded(*first.exact), judged_by));
  if (!first.exact && overlap(first, second))
    return fmt::format("Too close to call: the intervals of {} and {} overlap.",
                       name_of_team(game, teams, captains[0]), name_of_team(game, teams, captains[1]));
  const char* const deed = !is_to_win    ? "leads, with"
                           : first.exact ? "has the best chance:"
                                         : "wins most often:";
  return fmt::format("{} {} {}.", name_of_team(game, teams, captains[0], "The"), deed,
                     surest_text(first, judged_by));
}

} // namespace

std::string who_leads(const match& game, const match_result& played_match) {
  const bool surely_wins = game.players.size() == 1 && facts_of(game.rules).has_sole_winner;
  if (!standing_of(game, played_match, 0).known() || surely_wins) return "";
  if (const auto better = clearly_better(played_match.counts); played_match.until_clear)
    return fmt::format(
        "{} after {}. The intervals are wider than usual, so that they hold whenever it stops.",
        better ? game.players[*better].name + " is clearly the better" : "Neither is clearly the better",
        counted(played_match.counts.games, "game"));
  return game.team_count() == 1 ? how_it_does_alone(game, played_match)
                                : who_leads_opponents(game, played_match);
}

std::string who_won(const match& game, const tally& of_one_game) {
  if (of_one_game.finished() == 0) return "";
  if (game.judged_by() == aim::most_points)
    return fmt::format("{} scored {}.", listed(game.names()), of_one_game.total(*measure_of(game, 0)));
  std::vector<std::string> winners;
  std::vector<std::string> payoffs;
  for (int player = 0; player < std::ssize(of_one_game.wins); ++player) {
    const std::string& name = game.players[player].name;
    if (of_one_game.wins_of(player) > 0) winners.push_back(name);
    if (game.judged_by() == aim::most_payoff)
      payoffs.push_back(fmt::format("{} got {}", name, of_one_game.total(measure::payoff(player))));
  }
  const bool is_shared = std::ranges::any_of(of_one_game.shared_wins, std::identity{});
  return fmt::format("{} {}{}.{}", winners.empty() ? "No one" : listed(winners),
                     is_shared ? "shared the win" : "won",
                     of_one_game.ties > 0 ? " a tie by getting there first" : "",
                     payoffs.empty() ? "" : ' ' + listed(payoffs) + '.');
}

bool is_close_call(const ranking_row& row) {
  return row.too_close_to_next && row.forfeits < row.matches;
}

std::string who_leads(std::span<const ranking_row> rows, bool simulated) {
  if (rows.size() < 2 || !rate_of(rows[0], simulated).known()) return "";
  const std::string figure =
      surest_text(rate_of(rows[0], simulated), rows[0].judged_by) + '.' + losses_text(rows[0].losses);
  const auto first = std::ranges::count(rows, 1U, &ranking_row::rank);
  if (first == 2)
    return fmt::format("{} and {} share first place, with {}", rows[0].name, rows[1].name, figure);
  if (first > 2) return fmt::format("{} players share first place, with {}", grouped(first), figure);
  return fmt::format("{} ranks first of {}, with {}{}", rows[0].name, grouped(rows.size()), figure,
                     is_close_call(rows[0]) ? " The lead over " + rows[1].name + " is too close to call."
                                            : "");
}

std::vector<std::vector<meeting>> who_beats_whom(const result& played, std::span<const ranking_row> rows,
                                                 std::size_t size) {
  std::map<std::string, std::size_t> places;
  for (const ranking_row& row : rows) places.emplace(row.name, places.size());
  std::vector grid(size, std::vector<meeting>(size));
  std::vector won(size, std::vector<double>(size));

  for (const auto& [id, played_match] : played.at_point(rows.front().point)) {
    const match game = played.played.match_at(id);
    std::vector<std::pair<std::size_t, std::size_t>> shown; // each player's number and place
    bool seats_offender = false;
    for (std::size_t number = 0; number < game.players.size(); ++number) {
      const std::size_t place = places.at(game.players[number].name);
      seats_offender |= rows[place].forfeits > 0;
      if (place < size) shown.emplace_back(number, place);
    }
    for (const auto& [number, row] : shown) {
      const rate own = rate_of(played_match, side::player, number);
      for (const auto& [other, column] : shown) {
        if (other == number) continue;
        meeting& met = grid[row][column];
        met.match_to_show = met.match_to_show.value_or(game.id);
        if (const std::optional<forfeit>& why = played_match.forfeit;
            why && met.forfeit.empty() &&
            (why->player == static_cast<int>(number) || why->player == static_cast<int>(other))) {
          met.forfeit = game.players[why->player].name + " forfeited: " + why->cause;
          met.match_to_show = game.id;
        }
        met.forfeits +=
            played_match.forfeit && static_cast<std::size_t>(played_match.forfeit->player) == number ? 1 : 0;
        if (game.players.size() == 2)
          met.share = own;
        else if (!seats_offender || rows[row].forfeits + rows[column].forfeits > 0)
          won[row][column] += own.known().value_or(0);
      }
    }
  }
  for (std::size_t row = 0; row < size; ++row)
    for (std::size_t column = 0; column < size; ++column)
      if (const double either = won[row][column] + won[column][row]; either > 0)
        (played.simulated ? grid[row][column].share.simulated : grid[row][column].share.exact) =
            won[row][column] / either;
  return grid;
}

sweep_points::sweep_points(const result& played) : played_(played) {
  if (played.ranked) ranking_ = ranking(played);
  for (auto start = ranking_.cbegin(); start != ranking_.cend(); start += std::ssize(points.back().ranking))
    points.push_back({played.at_point(start->point).begin()->first,
                      {start, std::upper_bound(start, ranking_.cend(), start->point,
                                               [](std::uint64_t point, const ranking_row& row) {
                                                 return point < row.point;
                                               })}});
  if (!played.ranked)
    for (const auto& [id, played_match] : played.matches) points.push_back({id, {}});

  const match first = played.played.match_at(points.front().first_match);
  std::vector<std::string> names = first.names();
  for (const ranking_row& row : points.front().ranking) names.push_back(row.name);
  focus = focus_among(names, played.played.swept);
  judged_by = first.judged_by();
  for (const point& each : points)
    if (judged_by != aim::to_win && played.played.match_at(each.first_match).judged_by() != judged_by)
      judged_by = aim::to_win;

  if (played.played.best == criterion::wins) return;
  for (const point& each : points) {
    const match game = played.played.match_at(each.first_match);
    const match_result& played_match = played.matches.at(each.first_match);
    costs.push_back(played.played.best == criterion::shortest ? mean_of(played_match, measure::length())
                                                              : gap_between_seats(game, played_match));
  }
}

std::string sweep_points::cost_name() const {
  return played_.played.best == criterion::fairest
             ? "Gap between seats"
             : facts_of(played_.played.match_at(points.front().first_match).rules).length_name;
}

aim sweep_points::cost_unit() const {
  if (played_.played.best == criterion::shortest) return aim::fewest_turns;
  return judged_by == aim::most_payoff ? judged_by : aim::to_win;
}

std::map<std::string, sweep_points::showing>
sweep_points::showings(const std::optional<std::string>& only) const {
  std::map<std::string, showing> all;
  const auto note = [&](const std::string& name, std::size_t place, const rate& figures, const rate& losses) {
    if (only && name != *only) return;
    showing& player = all[name];
    player.rates.resize(points.size());
    player.losses.resize(points.size());
    player.rates[place] = figures;
    player.losses[place] = losses;
  };
  for (std::size_t place = 0; place < points.size(); ++place) {
    for (const ranking_row& row : points[place].ranking)
      note(row.name, place, row.judged_by == judged_by ? rate_of(row, played_.simulated) : rate{},
           row.losses);
    if (played_.ranked) continue;
    const std::uint64_t id = points[place].first_match;
    const match game = played_.played.match_at(id);
    const match_result& played_match = played_.matches.at(id);
    // Where the number of seats is swept, a player alone has no win rate to set beside the others'.
    for (std::size_t number = 0; number < game.players.size(); ++number)
      note(game.players[number].name, place,
           game.judged_by() == judged_by ? standing_of(game, played_match, number) : rate{},
           loss_rate(game, played_match));
  }
  for (auto& [name, each] : all) judge(each);
  return all;
}

std::string sweep_points::verdict(const std::string& name, const showing& player) const {
  const auto is_alone = [&](const point& each) {
    return played_.played.match_at(each.first_match).team_count() == 1;
  };
  if (played_.played.best == criterion::fairest && std::ranges::all_of(points, is_alone))
    return "No point is the fairest, since fairness needs two seats.";
  if (!player.best)
    return costs.empty() ? "No point is better for " + printable(name) + " than another."
                         : "No point is better than another.";
  const match game = played_.played.match_at(points[*player.best].first_match);
  const bool has_losses = std::ranges::any_of(player.losses, shows_losses);
  const std::string title = played_.played.best == criterion::fairest    ? "Fairest"
                            : played_.played.best == criterion::shortest ? "Shortest"
                            : judged_by == aim::fewest_turns && !played_.ranked
                                ? "Fewest " + facts_of(game.rules).length_unit + 's'
                                : "Best for " + printable(name);
  return title + (has_losses && judged_by == aim::fewest_turns ? ", of the points that lose least: " : ": ") +
         parameters_text(game.parameters);
}

std::string sweep_points::doubt(const showing& player) {
  const auto level = player.best ? std::ranges::count(player.merits, player.merits[*player.best]) - 1 : 0;
  if (player.overlapping > 0)
    return fmt::format("Too close to call: its interval overlaps that of {}; more games may pick another.",
                       counted(player.overlapping, "other point"));
  return level > 0 ? fmt::format("It is level with {}.", counted(level, "other point")) : "";
}

void sweep_points::judge(showing& player) const {
  const std::vector<rate>& rates = costs.empty() ? player.rates : costs;
  const std::vector<double> losses = levelled(player.losses);
  for (std::size_t place = 0; place < rates.size(); ++place) {
    const auto figure = merit_of(rates[place], !costs.empty() || judged_by == aim::fewest_turns);
    player.merits.push_back(figure ? std::optional{merit{-losses[place], *figure}} : std::nullopt);
  }
  const auto highest = std::ranges::max_element(player.merits);
  if (*highest == std::ranges::min(player.merits)) return;
  const std::size_t best = player.best.emplace(highest - player.merits.begin());
  for (std::size_t place = 0; place < rates.size(); ++place) {
    const std::vector<rate>& deciding = losses[place] == losses[best] ? rates : player.losses;
    if (place != best && overlap(deciding[place], deciding[best])) ++player.overlapping;
  }
}

} // namespace dicegame::formats
