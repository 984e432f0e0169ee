#include "actors/turns/hints.hpp"

#include "actors/each_game.hpp"
#include "formats/figures.hpp"
#include "games/turns/exact/figures.hpp"

#include <fmt/format.h>

#include <numeric>

namespace dicegame::actors {
namespace {

turns::solved_game solve_for_hints(const shared_table& table) {
  try {
    return solve_perfect_play(table);
  } catch (const bad_input& reason) {
    throw bad_input{fmt::format("--hints: {}; drop --hints", reason.what())};
  }
}

} // namespace

std::optional<std::string> why_no_hints(const turns::rules& rules, const match& game) {
  if (!rules.code->has_choices) return "this game has no moves to choose";
  if (game.players.size() > 2) return "hints need one seat or two";
  return turns::why_unsolvable(*rules.code, game.players.size());
}

turn_hint_giver::turn_hint_giver(const shared_table& table)
    : judged_by_(table->game->judged_by()), advice_(solve_for_hints(table)) {}

std::vector<std::string> turn_hint_giver::with_hints(const detail::turn_questions& asked,
                                                     const std::vector<std::string>& moves) {
  std::vector<double> values = advice_.values_of_moves(advice_.given().rules.state(asked, 0));
  for (double& each : values) {
    if (judged_by_ == aim::most_points) each += asked.points[0];
    if (asked.heads[0].seat == 1) each = 1 - each;
    each = rounded(each) + 0.0; // no -0.00%, and equal moves keep their order
  }
  std::vector<std::size_t> order(moves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t move) {
    return judged_by_ == aim::fewest_turns ? values[move] : -values[move];
  });

  const char* const unit = judged_by_ == aim::to_win        ? ""
                           : judged_by_ == aim::most_points ? " points"
                                                            : " more turns";
  std::vector<std::string> hinted;
  hinted.reserve(moves.size());
  for (const std::size_t move : order)
    hinted.push_back(
        fmt::format("{} ({}{})", moves[move], formats::figure_text(values[move], judged_by_, 2), unit));
  return hinted;
}

} // namespace dicegame::actors
