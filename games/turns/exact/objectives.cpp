#include "games/turns/exact/objectives.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace dicegame::turns {
namespace {

constexpr std::size_t index_of_no_winner = 1; // in the list that `problem_for` makes

objective::kind objective_of(aim wanted) {
  using enum objective::kind;
  constexpr std::array by_aim{wins, points, turns, payoff};
  return by_aim[static_cast<std::size_t>(wanted)];
}

/// The first seat of each team, going round the table from `first`.
std::vector<int> one_of_each_team(const table_rules& rules, int first) {
  std::vector<int> found;
  unsigned met = 0;
  for (std::size_t later = 0; later < rules.seats; ++later) {
    const auto seat = static_cast<int>((first + later) % rules.seats);
    if ((met >> seat & 1) == 0) found.push_back(seat);
    met |= rules.teams.with_partners(1U << seat);
  }
  return found;
}

double error_of(bounds found) {
  return upper(found) - middle(found);
}

/// Adds the means that follow from the value of that objective, if it has any.
void add_means(const table_rules& rules, const objective& wanted, double value,
               std::map<measure, double>& means) {
  const opening before = rules.resumed ? *rules.resumed : opening{};
  if (wanted.what == objective::kind::turns) means[measure::length()] = value + before.lane.turns;
  if (wanted.what == objective::kind::points)
    means[rules.seats == 1 ? measure::points(0) : measure::team_points()] =
        std::accumulate(before.points.begin(), before.points.end(), value);
  for (int seat = 0; wanted.what == objective::kind::payoff && seat < static_cast<int>(rules.seats); ++seat)
    if (rules.teams.captain_of(seat) == rules.teams.captain_of(wanted.seat))
      means[measure::payoff(seat)] = means[measure::payoff_of_seat(seat)] = value;
}

} // namespace

double objective::at_ending(ending end) const {
  const bool is_endless = end.winners == ending::never;
  const bool has_no_winner = end.winners == 0 || is_endless;
  if (what == kind::endless) return is_endless ? 1 : 0;
  if (what == kind::no_winner) return has_no_winner ? 1 : 0;
  if (what == kind::payoff) return is_endless ? worth_of_draw : at_stake->yields.amount(end.payoffs, seat);
  if (what != kind::wins) return 0;
  if (has_no_winner) return worth_of_draw;
  const bool has_won = (end.winners >> seat & 1) != 0;
  return has_won ? 1 / static_cast<double>(at_stake->teams.count_among(end.winners)) : 0;
}

std::optional<std::string> why_unsolvable(const rules& game, std::size_t seats) {
  if (game.code->scores_points && game.teams.count_at(seats) > 1)
    return "a game that scores points is solved only for one player or team, since who leads is not in its "
           "state";
  return std::nullopt;
}

std::optional<std::string> why_no_perfect_play(const rules& game, std::size_t seats) {
  if (game.code->has_secrets && game.teams.has_partners())
    return "perfect play is not solved where partners keep secrets from each other";
  if (game.teams.count_at(seats) <= 2) return why_unsolvable(game, seats);
  return game.teams.has_partners() ? "perfect play needs one team or two"
                                   : "perfect play needs one seat or two";
}

// One team's wins are left out, since they are what the others and a game without a winner leave over.
problem problem_for(const table_rules& rules, int seat) {
  using enum objective::kind;
  problem given{rules};
  const auto add = [&](objective::kind what, int of_seat) {
    const auto is_the_same = [&](const objective& each) { return each.what == what && each.seat == of_seat; };
    if (std::ranges::none_of(given.objectives, is_the_same))
      given.objectives.push_back({.what = what, .seat = of_seat, .at_stake = given.at_stake.get()});
  };
  const std::vector<int> teams = one_of_each_team(rules, seat);
  add(objective_of(rules.judged_by()), seat);
  add(no_winner, 0);
  for (const int each : std::span{teams}.first(teams.size() - 1)) add(wins, each);
  add(turns, seat);
  if (rules.code->scores_points) add(points, seat);
  if (rules.code->has_payoffs)
    for (const int each : teams) add(payoff, each);
  return given;
}

// No one wins an endless game, so an objective of wins needs no help to avoid one, and in a duel it is a
// draw. Any other aim avoids it at all costs. Fewest steps come last, so that no player circles among moves
// that are equally good.
std::vector<objective> ranked_objectives(const problem& given, method used) {
  using enum objective::kind;
  const objective& first = given.objectives[0];
  if (used == method::value_iteration) return {first};
  if (first.what == turns) return {{no_winner}, {endless}, first, {steps}};
  if (first.what == wins || given.is_duel() || given.is_for_bound) return {first, {endless}, {steps}};
  return {{endless}, first, {steps}};
}

ending ending_in(const problem& given, const std::byte* state, unsigned named) {
  // A game with points is solved only for one team, which wins on points whatever they are.
  constexpr seat_numbers no_points{};
  ending end{given.rules.winners(state, named, no_points.data())};
  if (!given.rules.code->has_payoffs || given.is_for_notes) return end;
  const seat_numbers paid = given.rules.payoffs(state);
  end.payoffs = given.at_stake->yields.number_of(std::vector(paid.begin(), paid.end()));
  if (end.payoffs >= limits::different_payoffs)
    throw bad_input{"its endings have more than the limit of " + grouped(limits::different_payoffs) +
                    " different payoffs"};
  return end;
}

policy best_policy(const std::vector<objective>& objectives) {
  return objectives[0].what == objective::kind::turns ? policy::minimises : policy::maximises;
}

problem perfect_play(const table_rules& rules) {
  problem given = problem_for(rules, 0);
  for (int seat = 0; seat < static_cast<int>(rules.seats); ++seat)
    given.seats.push_back(rules.teams.captain_of(seat) == 0 ? best_policy(given.objectives)
                                                            : policy::minimises);
  if (given.is_duel())
    given.objectives[0].worth_of_draw = rivalry{}.even(); // so that one's gain is the other's loss
  return given;
}

// The sum may be over the seats or over the teams, which differ if one team is larger.
rivalry rivalry_in_payoffs(const problem& given) {
  const yield_table& yields = given.at_stake->yields;
  const std::vector<std::uint32_t> endings = yields.numbers_met();
  if (endings.empty()) return {};
  const int rival = one_of_each_team(given.rules, 0).back();
  const std::int64_t first_size = std::ranges::count(given.seats, policy::maximises);
  const std::int64_t second_size = std::ranges::count(given.seats, policy::minimises);

  std::string sums;
  for (const auto& [first_weight, second_weight] :
       {std::array<std::int64_t, 2>{1, 1}, {first_size, second_size}}) {
    std::set<std::int64_t> found;
    for (const std::uint32_t each : endings)
      found.insert(first_weight * yields.amount(each, 0) + second_weight * yields.amount(each, rival));
    const auto weight = static_cast<double>(second_weight);
    if (found.size() == 1)
      return {static_cast<double>(*found.begin()) / weight, static_cast<double>(first_weight) / weight};
    sums = fmt::format("{} in one ending and {} in another", *found.begin(), *found.rbegin());
  }
  throw bad_input{"perfect play needs payoffs with a constant sum, and these add up to " + sums};
}

table_odds odds_of(const problem& given, const solution& solved) {
  const team_sheet& teams = given.rules.teams;
  const double no_winner = middle(solved.at_start[index_of_no_winner]);
  std::vector<std::optional<double>> wins(given.rules.seats); // by captain
  double left_over = 1 - no_winner; // ends as the wins of the team that has no objective
  double error_of_left_over = 0;
  table_odds odds;
  for (std::size_t i = 0; i < given.objectives.size(); ++i) {
    const objective& wanted = given.objectives[i];
    const double value = middle(solved.at_start[i]);
    const double error = error_of(solved.at_start[i]);
    if (wanted.what == objective::kind::wins) {
      const double own = value - wanted.worth_of_draw * no_winner;
      wins[teams.captain_of(wanted.seat)] = own;
      left_over -= own;
    }
    add_means(given.rules, wanted, value, odds.means);
    if (wanted.is_chance()) error_of_left_over += error;
    odds.error = std::max({odds.error, error, error_of_left_over});
  }
  for (int seat = 0; seat < std::ssize(wins); ++seat)
    odds.wins.push_back(std::clamp(wins[teams.captain_of(seat)].value_or(left_over), 0.0, 1.0));
  return odds;
}

table_odds odds_of_notes(problem played) {
  played.is_for_notes = true;
  played.at_stake.reset(new stakes{played.rules.teams});
  played.objectives = {{objective::kind::turns}}; // which step 6 in component.cpp needs
  const solution solved = solve(played);

  table_odds odds;
  if (played.rules.resumed)
    odds.means.insert(played.rules.resumed->notes.begin(), played.rules.resumed->notes.end());
  for (std::size_t index = played.objectives.size(); const measure& note : played.at_stake->yields.notes()) {
    const bounds found = solved.at_start[index++];
    odds.means[note] += middle(found);
    odds.error = std::max(odds.error, error_of(found));
  }
  return odds;
}

} // namespace dicegame::turns
