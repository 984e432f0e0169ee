#include "formats/conclusions.hpp"

#include "base/text.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>

#include <numeric>

namespace dicegame::formats {
namespace {

/// Greater is better. An exact figure, where there is one, is the better judge.
std::optional<double> merit_of(const rate& figures, bool is_cost = false) {
  if (!figures.known()) return std::nullopt;
  const double figure = figures.exact ? rounded(*figures.exact) : *figures.simulated;
  return is_cost ? -figure : figure;
}

bool overlap(const rate& one, const rate& other) {
  return one.has_interval() && other.has_interval() && !one.exact && one.interval[0] <= other.interval[1] &&
         other.interval[0] <= one.interval[1];
}

/// From the best seat's rate down to the worst's.
rate gap_between_seats(const match& game, const match_result& played_match) {
  std::vector<rate> seats;
  seats.reserve(game.players.size());
  for (std::size_t seat = 0; seat < game.players.size(); ++seat)
    seats.push_back(rate_of_seat(game, played_match, seat));
  const auto [worst, best] = std::ranges::minmax(seats, {}, [](const rate& each) { return merit_of(each); });
  const auto less = [](std::optional<double> one, std::optional<double> other) {
    return one && other ? std::optional{*one - *other} : std::nullopt;
  };
  return {less(best.simulated, worst.simulated),
          {best.interval[0] - worst.interval[1], best.interval[1] - worst.interval[0]},
          less(best.exact, worst.exact)};
}

std::string with_interval(const rate& figures, aim judged_by = aim::to_win) {
  const auto text = [&](double figure) { return figure_text(figure, judged_by); };
  const std::string unit = judged_by == aim::to_win ? "" : fmt::format(" {} on average", unit_of(judged_by));
  if (!figures.has_interval()) return text(*figures.known()) + unit + (figures.simulated ? "" : " (exact)");
  return fmt::format("{}{} (95% interval {} to {})", text(*figures.simulated), unit,
                     text(figures.interval[0]), text(figures.interval[1]));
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

} // namespace

std::string who_leads(const match& game, const match_result& played_match) {
  const auto rate_at = [&](std::size_t player) { return rate_of(played_match, side::player, player); };
  const rate own = standing_of(game, played_match, 0);
  if (!own.known() || (game.players.size() == 1 && !facts_of(game.rules).is_turn_game)) return "";
  if (const auto better = clearly_better(played_match.counts); played_match.until_clear)
    return fmt::format(
        "{} after {}. The intervals are wider than usual, so that they hold whenever it stops.",
        better ? game.players[*better].name + " is clearly the better" : "Neither is clearly the better",
        counted(played_match.counts.games, "game"));
  if (game.players.size() == 1)
    return fmt::format("{} {} {}.", game.players[0].name,
                       game.judged_by() == aim::to_win        ? "succeeds in"
                       : game.judged_by() == aim::most_points ? "scores"
                                                              : "takes",
                       with_interval(own, game.judged_by()));
  std::vector<std::size_t> order(game.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t player) { return merit_of(rate_at(player)); });
  const rate first = rate_at(order[0]);
  const std::string& leader = game.players[order[0]].name;
  if (first.exact && merit_of(first) == merit_of(rate_at(order[1])))
    return fmt::format("No one player leads: the best chance, {}, is shared.", percent(*first.exact));
  if (first.exact)
    return fmt::format("{} has the best chance: {}.", leader, with_interval({.exact = first.exact}));
  if (overlap(first, rate_at(order[1])))
    return fmt::format("Too close to call: the intervals of {} and {} overlap.", leader,
                       game.players[order[1]].name);
  return fmt::format("{} wins most often: {}.", leader, with_interval(first));
}

std::string who_won(const match& game, const tally& of_one_game) {
  if (of_one_game.finished() == 0) return "";
  if (game.judged_by() == aim::most_points && !of_one_game.points.empty())
    return fmt::format("{} scored {}.", game.players[0].name, of_one_game.points[0].sum);
  std::vector<std::string> winners;
  for (std::size_t player = 0; player < of_one_game.wins.size(); ++player)
    if (of_one_game.wins_of(player) > 0) winners.push_back(game.players[player].name);
  return fmt::format("{} {}{}.", winners.empty() ? "No one" : listed(winners),
                     winners.size() > 1 ? "shared the win" : "won",
                     of_one_game.ties > 0 ? " a tie by getting there first" : "");
}

std::string who_leads(std::span<const ranking_row> rows, bool simulated) {
  if (rows.size() < 2 || !rate_of(rows[0], simulated).known()) return "";
  const std::string figure = with_interval(rate_of(rows[0], simulated), rows[0].judged_by);
  const auto first = std::ranges::count(rows, 1U, &ranking_row::rank);
  if (first == 2)
    return fmt::format("{} and {} share first place, with {}.", rows[0].name, rows[1].name, figure);
  if (first > 2) return fmt::format("{} players share first place, with {}.", grouped(first), figure);
  return fmt::format("{} ranks first of {}, with {}.{}", rows[0].name, grouped(rows.size()), figure,
                     rows[0].too_close_to_next ? " The lead over " + rows[1].name + " is too close to call."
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
        met.first_match = met.first_match.value_or(game.id);
        if (const std::optional<fault>& why = played_match.forfeit;
            why && met.forfeit.empty() &&
            (why->player == static_cast<int>(number) || why->player == static_cast<int>(other)))
          met.forfeit = game.players[why->player].name + " forfeited: " + why->cause;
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
    const match_result& played_match = played.matches.at(each.first_match);
    costs_.push_back(played.played.best == criterion::shortest
                         ? mean_length(played_match)
                         : gap_between_seats(played.played.match_at(each.first_match), played_match));
  }
}

std::map<std::string, sweep_points::showing>
sweep_points::showings(const std::optional<std::string>& only) const {
  std::map<std::string, showing> all;
  const auto note = [&](const std::string& name, std::size_t place, const rate& figures) {
    if (only && name != *only) return;
    std::vector<rate>& rates = all[name].rates;
    rates.resize(points.size());
    rates[place] = figures;
  };
  for (std::size_t place = 0; place < points.size(); ++place) {
    for (const ranking_row& row : points[place].ranking)
      note(row.name, place, row.judged_by == judged_by ? rate_of(row, played_.simulated) : rate{});
    if (played_.ranked) continue;
    const std::uint64_t id = points[place].first_match;
    const match game = played_.played.match_at(id);
    // Where the number of seats is swept, a player alone has no win rate to set beside the others'.
    for (std::size_t number = 0; number < game.players.size(); ++number)
      note(game.players[number].name, place,
           game.judged_by() == judged_by ? standing_of(game, played_.matches.at(id), number) : rate{});
  }
  for (auto& [name, each] : all) judge(each);
  return all;
}

std::string sweep_points::verdict(const std::string& name, const showing& player) const {
  if (!player.best)
    return costs_.empty() ? "No point is better for " + printable(name) + " than another."
                          : "No point is better than another.";
  const match game = played_.played.match_at(points[*player.best].first_match);
  const std::string title = played_.played.best == criterion::fairest    ? "Fairest"
                            : played_.played.best == criterion::shortest ? "Shortest"
                            : judged_by == aim::fewest_turns && !played_.ranked
                                ? "Fewest " + facts_of(game.rules).length_unit + 's'
                                : "Best for " + printable(name);
  return title + ": " + parameters_text(game.parameters);
}

std::string sweep_points::doubt(const showing& player) {
  const auto level = player.best ? std::ranges::count(player.merits, player.merits[*player.best]) - 1 : 0;
  if (player.overlapping > 0)
    return fmt::format("Its interval overlaps that of {}; more games may pick another.",
                       counted(player.overlapping, "other point"));
  return level > 0 ? fmt::format("It is level with {}.", counted(level, "other point")) : "";
}

void sweep_points::judge(showing& player) const {
  const std::vector<rate>& rates = costs_.empty() ? player.rates : costs_;
  for (const rate& each : rates)
    player.merits.push_back(merit_of(each, !costs_.empty() || judged_by == aim::fewest_turns));
  const auto best = std::ranges::max_element(player.merits);
  if (*best == std::ranges::min(player.merits)) return;
  player.best = best - player.merits.begin();
  const rate& leading = rates[*player.best];
  player.overlapping = std::ranges::count_if(
      rates, [&](const rate& each) { return &each != &leading && overlap(each, leading); });
}

} // namespace dicegame::formats
