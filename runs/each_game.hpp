// What each game brings to this layer: one overload of each function here.
#pragma once

#include "base/json.hpp"
#include "formats/results.hpp"
#include "runs/active_run.hpp"
#include "runs/critic.hpp"

#include <dicegame/error.hpp>

#include <set>

namespace dicegame::runs {

/// What trying a custom player on a few questions showed.
struct trial {
  double answers_per_second = 0;
  double seconds_to_start = 0;
  double questions_per_game = 0;
  double distinct_questions = std::numeric_limits<double>::infinity(); // finite if its answers are remembered
};

/// The reason why a player whose moves cannot be known has no exact odds.
bad_input unknown_moves_of(const player& impure);

// solving_seconds a cautious estimate; throws bad_input with the reason if there are no exact odds
// solve           blocks; throws forfeit or bad_input
// try_player      blocks; throws forfeit

double solving_seconds(const race::rules& rules, const match& game);
exact_figures solve(const race::rules& rules, const shared_table& table);
trial try_player(const race::rules& rules, const seat_setup& seat);

double solving_seconds(const pig::rules& rules, const match& game);
exact_figures solve(const pig::rules& rules, const shared_table& table);
trial try_player(const pig::rules& rules, const seat_setup& seat);

double solving_seconds(const turns::rules& rules, const match& game);
exact_figures solve(const turns::rules& rules, const shared_table& table);
trial try_player(const turns::rules& rules, const seat_setup& seat);

// Only a game whose players choose moves needs these. All but the first block, and throw forfeit or
// bad_input.
//
// why_no_hints    nothing if a human can have them
// write_policy    a player's move and win chance in every position, as CSV
// make_critic     for `review`
// draw_policy     a solved player's moves for a page, unless `seen` has them or they are too many

std::optional<std::string> why_no_hints(const pig::rules& rules, const match& game);
void write_policy(const pig::rules& rules, const seat_setup& seat, const formats::sink& out);
std::unique_ptr<critic> make_critic(const pig::rules& rules, const shared_table& table);
std::optional<json> draw_policy(const pig::rules& rules, const seat_setup& seat, std::set<std::string>& seen);

std::optional<std::string> why_no_hints(const turns::rules& rules, const match& game);
void write_policy(const turns::rules& rules, const seat_setup& seat, const formats::sink& out);
std::unique_ptr<critic> make_critic(const turns::rules& rules, const shared_table& table);

std::optional<std::string> why_no_hints(const auto& /*rules*/, const match& /*game*/) {
  return "this game has no moves to choose";
}
void write_policy(const auto& /*rules*/, const seat_setup& /*seat*/, const formats::sink& /*out*/) {
  throw bad_input{"this game has no moves to choose; drop --policy"};
}
std::unique_ptr<critic> make_critic(const auto& /*rules*/, const shared_table& /*table*/) {
  throw bad_input{"this game has no moves to choose"};
}
std::optional<json> draw_policy(const auto& /*rules*/, const seat_setup& /*seat*/,
                                std::set<std::string>& /*seen*/) {
  return {};
}

} // namespace dicegame::runs
