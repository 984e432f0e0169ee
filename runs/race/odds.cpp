// The race's exact odds.
#include "games/race/odds.hpp"

#include "base/text.hpp"
#include "runs/each_game.hpp"

#include <dicegame/error.hpp>

#include <map>

namespace dicegame::runs {
namespace {

struct grouped_dice {
  std::vector<race::die_group> groups;
  std::vector<std::size_t> group_of; // each player
};

grouped_dice group_dice(const match& game) {
  grouped_dice dice;
  std::map<std::vector<int>, std::size_t> by_weights;
  for (const player& each : game.players) {
    const auto [found, is_new] = by_weights.try_emplace(each.plays->weights, dice.groups.size());
    if (is_new) dice.groups.push_back({each.plays->weights, 0});
    ++dice.groups[found->second].players;
    dice.group_of.push_back(found->second);
  }
  return dice;
}

} // namespace

double solving_seconds(const race::rules& rules, const match& game) {
  if (rules.first_by == race::order::arrival)
    throw bad_input{"in order of arrival, no rule says who wins a tie"};
  for (const player& each : game.players) {
    if (!each.plays->is(detail::form::race_die))
      throw bad_input{in_quotes(each.name) + " throws a die of its own"};
    if (each.plays->pace != game.players.front().plays->pace) throw bad_input{"the players' paces differ"};
  }
  const std::vector<race::die_group> groups = group_dice(game).groups;
  if (const auto reason = race::why_too_large(rules.sides, groups)) throw bad_input{*reason};
  constexpr double seconds_per_loaded_face = 1e-5;
  const auto loaded =
      std::ranges::count_if(groups, [](const race::die_group& each) { return !each.weights.empty(); });
  return seconds_per_loaded_face * static_cast<double>(loaded * rules.sides);
}

exact_figures solve(const race::rules& rules, const shared_table& table) {
  const match& game = *table->game;
  const grouped_dice dice = group_dice(game);
  const race::race_odds odds = race::exact_odds(rules.sides, dice.groups);
  exact_figures figures{.means = {{measure::length(), odds.mean_score}}, .tie_chance = odds.tie_chance};
  for (const std::size_t group : dice.group_of) figures.win_chance.push_back(odds.win_chance[group]);
  const std::size_t seats = game.players.size();
  figures.seat_win_chance = game.order == seating::fixed
                                ? figures.win_chance
                                : std::vector(seats, 1.0 / static_cast<double>(seats));
  return figures;
}

} // namespace dicegame::runs
