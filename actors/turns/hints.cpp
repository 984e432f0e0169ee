#include "actors/turns/hints.hpp"

#include "actors/each_game.hpp"
#include "formats/figures.hpp"
#include "games/turns/exact/objectives.hpp"

#include <fmt/format.h>

#include <algorithm>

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
  using kind = turns::objective::kind;
  const std::byte* const state = advice_.given().rules.state(asked, 0);
  const std::vector<double> values = advice_.values_of_moves(state, advice_.given().objectives[0].what);
  const auto chances_of = [&](kind what) {
    return advice_.ranks_moves_by(what) ? advice_.values_of_moves(state, what)
                                        : std::vector<double>(moves.size());
  };
  const std::vector<double> losing = chances_of(kind::no_winner);
  const std::vector<double> endless = chances_of(kind::endless);
  const bool may_lose = std::ranges::max(losing) > limits::move_tolerance;

  const auto text_of = [](double figure, aim of) {
    return formats::figure_text(rounded(figure) + 0.0, of, 2); // no -0.00%
  };
  const auto worth_of = [&](std::size_t move) -> std::string {
    if (judged_by_ == aim::to_win)
      return text_of(asked.heads[0].seat == 1 ? 1 - values[move] : values[move], judged_by_);
    if (endless[move] > limits::move_tolerance) return "may never end";
    if (judged_by_ == aim::most_points)
      return text_of(asked.points[0] + values[move], judged_by_) + " points";
    return text_of(values[move], judged_by_) + " more turns";
  };
  std::vector<std::string> hinted;
  hinted.reserve(moves.size());
  for (const std::size_t move : advice_.moves_best_first(state)) {
    const std::string to_win = may_lose ? text_of(1 - losing[move], aim::to_win) + " to win; " : "";
    hinted.push_back(fmt::format("{} ({}{})", moves[move], to_win, worth_of(move)));
  }
  return hinted;
}

} // namespace dicegame::actors
