#include "games/pig/exact/solver.hpp"

#include "dicegame/error.hpp"
#include "games/pig/exact/forecasts.hpp"

#include <limits>
#include <stdexcept>
#include <utility>

namespace dicegame::pig {
namespace {

position_grid grid_for(const std::vector<std::shared_ptr<const policy>>& players) {
  if (players.empty() || players.size() > 2 || players.front()->goal() != players.back()->goal())
    throw std::invalid_argument("an evaluation needs one player or two, with the same goal");
  return {players.front()->goal(), static_cast<int>(players.size())};
}

} // namespace

evaluation::evaluation(const outcome_table& outcomes, std::vector<std::shared_ptr<const policy>> players)
    : players_(std::move(players)), grid_(grid_for(players_)), odds_(outcomes, grid_.goal) {
  if (const auto reason = why_too_large(outcomes, grid_.goal, grid_.seats)) throw bad_input(*reason);
  forecasts_ = forecast_positions({odds_, grid_, {players_.front().get(), players_.back().get()}});
}

double evaluation::win_chance(int mover, int own, int other) const {
  return std::min(forecast_at({mover, own, other})[mover], 1.0); // rounding can take it above 1
}

double evaluation::expected_turns(int mover, int own, int other) const {
  if (!surely_ends(mover, own, other)) return std::numeric_limits<double>::infinity();
  return forecast_at({mover, own, other})[turns_entry];
}

bool evaluation::surely_ends(int mover, int own, int other) const {
  return forecast_at({mover, own, other})[endless_entry] == 0; // no rounding makes it 0: see payoff.hpp
}

std::vector<evaluation::choice> evaluation::choices(int mover, int own, int other) const {
  const turn_start at{mover, own, other};
  forecast_at(at); // throws if there is no such position
  const auto if_left_with = [&](int score) { return forecast_at(grid_.after(at, score))[mover]; };
  const double if_turn_lost = odds_.bust * if_left_with(own) + odds_.wipe * if_left_with(0);

  const int needed = grid_.goal - own;
  std::vector<choice> row(needed);
  std::vector<double> value(needed + odds_.most_points(), 1.0);
  for (int total = needed - 1; total >= 0; --total) {
    double if_changed = if_turn_lost;
    for (const roll_odds::gain& gain : odds_.gains) if_changed += gain.chance * value[total + gain.points];
    const double if_held = if_left_with(own + total);
    const double holds = players_[mover]->hold_chance(own, other, total);
    const double moves_on = (1 - holds) * odds_.change;
    value[total] = (holds * if_held + moves_on * if_changed) / (holds + moves_on);
    const double if_rolled = odds_.change * if_changed + (1 - odds_.change) * value[total];
    row[total] = {.roll = std::min(if_rolled, 1.0), .hold = std::min(if_held, 1.0)};
  }
  return row;
}

const forecast& evaluation::forecast_at(turn_start at) const {
  const auto within = [](int value, int end) { return value >= 0 && value < end; };
  if (!within(at.mover, grid_.seats) || !within(at.own, grid_.goal) ||
      !within(at.other, grid_.other_scores()))
    throw std::out_of_range("no turn starts at this position");
  return forecasts_[grid_.index(at)];
}

} // namespace dicegame::pig
