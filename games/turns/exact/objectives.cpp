#include "games/turns/exact/objectives.hpp"

#include <bit>

namespace dicegame::turns {
namespace {

constexpr std::size_t index_of_no_winner = 1; // in the list that `objectives_for` makes

objective::kind objective_of(aim wanted) {
  if (wanted == aim::most_points) return objective::kind::points;
  return wanted == aim::fewest_turns ? objective::kind::turns : objective::kind::wins;
}

} // namespace

double objective::at_ending(std::uint16_t winners) const {
  const bool has_no_winner = winners == 0 || winners == never_ends;
  if (what == kind::endless) return winners == never_ends ? 1 : 0;
  if (what == kind::no_winner) return has_no_winner ? 1 : 0;
  if (what != kind::wins) return 0;
  if (has_no_winner) return worth_of_no_winner;
  const bool has_won = (winners >> seat & 1) != 0;
  return has_won ? 1 / static_cast<double>(std::popcount(winners)) : 0;
}

std::optional<measure> objective::measured() const {
  if (what == kind::turns) return measure::length();
  if (what == kind::points) return measure::points(seat);
  return std::nullopt;
}

std::optional<std::string> why_unsolvable(const detail::turn_game_entry& game, std::size_t seats) {
  if (game.scores_points && seats > 1)
    return "a game that scores points is solved only for one player, since who leads is not in its state";
  return std::nullopt;
}

// One seat's wins are left out, since they are what the others and a game without a winner leave over.
std::vector<objective> objectives_for(const table_rules& rules, int seat) {
  using enum objective::kind;
  const int seats = static_cast<int>(rules.seats);
  const objective::kind first = seats == 1 ? objective_of(rules.code->alone) : wins;
  std::vector<objective> all{{first, seat}, {no_winner}};
  for (int later = 1; later < seats - 1; ++later) all.push_back({wins, (seat + later) % seats});
  if (first != turns) all.push_back({turns});
  if (first != points && rules.code->scores_points) all.push_back({points});
  return all;
}

// No one wins an endless game, so an objective of wins needs no help to avoid one, but turns and points do.
// Fewest steps come last, so that no player circles among moves that are equally good.
std::vector<objective> ranked_objectives(const problem& given, method used) {
  using enum objective::kind;
  const objective& first = given.objectives[0];
  if (used == method::value_iteration) return {first};
  if (first.what == turns) return {{no_winner}, {endless}, first, {steps}};
  if (first.what == points) return {{endless}, first, {steps}};
  return {first, {endless}, {steps}};
}

policy best_policy(const std::vector<objective>& objectives) {
  return objectives[0].what == objective::kind::turns ? policy::minimises : policy::maximises;
}

problem perfect_play(const table_rules& rules) {
  problem given{rules, {}, objectives_for(rules, 0)};
  given.seats.push_back(best_policy(given.objectives));
  if (rules.seats == 2) {
    given.seats.push_back(policy::minimises);
    given.objectives[0].worth_of_no_winner = 0.5; // so that one's gain is the other's loss
  }
  return given;
}

table_odds odds_of(const problem& given, const solution& solved) {
  const double no_winner = middle(solved.at_start[index_of_no_winner]);
  std::vector<std::optional<double>> wins(given.rules.seats);
  double left_over = 1 - no_winner; // ends as the wins of the seat that has no objective
  double error_of_left_over = 0;
  table_odds odds;
  for (std::size_t i = 0; i < given.objectives.size(); ++i) {
    const auto [what, seat, worth_of_no_winner] = given.objectives[i];
    const double value = middle(solved.at_start[i]);
    const double error = upper(solved.at_start[i]) - value;
    if (what == objective::kind::wins) {
      wins[seat] = value - worth_of_no_winner * no_winner;
      left_over -= *wins[seat];
    }
    if (const auto measured = given.objectives[i].measured()) odds.means[*measured] = value;
    if (what == objective::kind::wins || what == objective::kind::no_winner) error_of_left_over += error;
    odds.error = std::max({odds.error, error, error_of_left_over});
  }
  for (const std::optional<double>& each : wins)
    odds.wins.push_back(std::clamp(each.value_or(left_over), 0.0, 1.0));
  return odds;
}

} // namespace dicegame::turns
