// What each game brings to this layer: one overload of each function here.
#pragma once

#include "actors/protocol.hpp"
#include "actors/setup.hpp"

namespace caf {
class actor;
} // namespace caf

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

caf::actor spawn_referee(const race::rules& rules, std::shared_ptr<const table_setup> table,
                         const caf::actor& owner);
caf::actor spawn_player(const race::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const race::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const race::rules& rules, const seat_setup& seat, const msg::to_player& question);
double solving_seconds(const race::rules& rules, const match& game);
exact_figures solve(const race::rules& rules, const std::shared_ptr<const table_setup>& table);
trial try_player(const race::rules& rules, const seat_setup& seat);

caf::actor spawn_referee(const pig::rules& rules, std::shared_ptr<const table_setup> table,
                         const caf::actor& owner);
caf::actor spawn_player(const pig::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const pig::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const pig::rules& rules, const seat_setup& seat, const msg::to_player& question);
double solving_seconds(const pig::rules& rules, const match& game);
exact_figures solve(const pig::rules& rules, const std::shared_ptr<const table_setup>& table);
trial try_player(const pig::rules& rules, const seat_setup& seat);

} // namespace dicegame::actors
