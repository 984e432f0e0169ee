// What each game brings to this layer: the bytes of its messages, and one overload of each function here.
#pragma once

#include "actors/critic.hpp"
#include "actors/pig/wire.hpp"
#include "actors/race/wire.hpp"
#include "actors/setup.hpp"
#include "actors/turns/wire.hpp"
#include "formats/json.hpp"
#include "formats/results.hpp"

#include <caf/fwd.hpp>
#include <dicegame/error.hpp>

#include <set>

namespace dicegame::actors {

/// What trying a custom player on a few questions showed.
struct trial {
  double answers_per_second = 0;
  double seconds_to_start = 0;
  double questions_per_game = 0;
  double distinct_questions = std::numeric_limits<double>::infinity(); // finite if its answers are remembered
};

// spawn_referee   it reports to `owner`
// spawn_player    for a player that sits in this process
// usual_lanes     the batch that suits the match: `wanted` or the fastest, cut to fit memory
// fits_rules      whether a question from a peer is one that this match could ask
// solving_seconds a cautious estimate; throws bad_input with the reason if there are no exact odds
// solve           blocks; throws forfeit or bad_input
// try_player      blocks; throws forfeit

caf::actor spawn_referee(const race::rules& rules, const shared_table& table, const caf::actor& owner);
caf::actor spawn_player(const race::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const race::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const race::rules& rules, const seat_setup& seat, const msg::to_player& question);
double solving_seconds(const race::rules& rules, const match& game);
exact_figures solve(const race::rules& rules, const shared_table& table);
trial try_player(const race::rules& rules, const seat_setup& seat);

caf::actor spawn_referee(const pig::rules& rules, const shared_table& table, const caf::actor& owner);
caf::actor spawn_player(const pig::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const pig::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const pig::rules& rules, const seat_setup& seat, const msg::to_player& question);
double solving_seconds(const pig::rules& rules, const match& game);
exact_figures solve(const pig::rules& rules, const shared_table& table);
trial try_player(const pig::rules& rules, const seat_setup& seat);

caf::actor spawn_referee(const turns::rules& rules, const shared_table& table, const caf::actor& owner);
caf::actor spawn_player(const turns::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const turns::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const turns::rules& rules, const seat_setup& seat, const msg::to_player& question);
double solving_seconds(const turns::rules& rules, const match& game);
exact_figures solve(const turns::rules& rules, const shared_table& table);
trial try_player(const turns::rules& rules, const seat_setup& seat);

// Only a game whose players choose moves needs these. All but the first block, and throw forfeit or
// bad_input.
//
// why_no_hints    nothing if a human can have them
// brief           what a solved player on a node cannot work out, since it knows no other seat
// write_policy    a player's move and win chance in every position, as CSV
// make_critic     for `review`
// draw_policy     a solved player's moves for a page, unless `seen` has them or they are too many

std::optional<std::string> why_no_hints(const pig::rules& rules, const match& game);
std::vector<char> brief(const pig::rules& rules, const seat_setup& seat);
void write_policy(const pig::rules& rules, const seat_setup& seat, const formats::sink& out);
std::optional<formats::json> draw_policy(const pig::rules& rules, const seat_setup& seat,
                                         std::set<std::string>& seen);
std::unique_ptr<critic> make_critic(const pig::rules& rules, const shared_table& table);

std::optional<std::string> why_no_hints(const turns::rules& rules, const match& game);
std::unique_ptr<critic> make_critic(const turns::rules& rules, const shared_table& table);
void write_policy(const turns::rules& rules, const seat_setup& seat, const formats::sink& out);

std::optional<std::string> why_no_hints(const auto& /*rules*/, const match& /*game*/) {
  return "this game has no moves to choose";
}
std::unique_ptr<critic> make_critic(const auto& /*rules*/, const shared_table& /*table*/) {
  throw bad_input{"this game has no moves to choose"};
}
std::vector<char> brief(const auto& /*rules*/, const seat_setup& /*seat*/) {
  return {};
}
void write_policy(const auto& /*rules*/, const seat_setup& /*seat*/, const formats::sink& /*out*/) {
  throw bad_input{"this game has no moves to choose; drop --policy"};
}
std::optional<formats::json> draw_policy(const auto& /*rules*/, const seat_setup& /*seat*/,
                                         std::set<std::string>& /*seen*/) {
  return {};
}

} // namespace dicegame::actors
