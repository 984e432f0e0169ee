// Pure players as values. Each is worked out once, and shared by all the tables of a run.
#pragma once

#include "actors/purity_check.hpp"
#include "actors/setup.hpp"
#include "games/pig/exact/solver.hpp"
#include "games/pig/move_table.hpp"
#include "games/pig/positions.hpp"

namespace dicegame::actors {

class questioner;

inline const pig::rules& pig_rules_of(const table_setup& table) {
  return std::get<pig::rules>(table.game->rules);
}

/// Tells pure players apart, as far as their moves in this game go.
std::string pure_identity(const seat_setup& seat);

// These block, and throw forfeit or bad_input. A solver makes the policy, or else the player is asked about
// every position.

std::shared_ptr<const pig::policy> policy_of(const seat_setup& seat);

/// Without the `mistakes` of `optimal`.
std::shared_ptr<const pig::policy> intended_policy_of(const seat_setup& seat);
/// The intended policy, for quick look-up. For two seats, and a player that leaves nothing to chance.
std::shared_ptr<const pig::move_table> move_table_of(const seat_setup& seat);

std::shared_ptr<const pig::policy> optimal_in(const table_setup& table);
std::shared_ptr<const pig::policy> best_response_to(const seat_setup& opponent);

/// All the players of a table against each other.
pig::evaluation evaluate(const shared_table& table);

/// The player's chance of holding in each lane.
std::vector<double> hold_chances(questioner& asked, const std::shared_ptr<const pig::positions>& games);
/// The same, and one that is custom and declared pure is asked some of them twice.
std::vector<double> checked_hold_chances(const seat_setup& seat, questioner& asked, purity_check& purity,
                                         const std::shared_ptr<const pig::positions>& games);

/// Gives the chance of holding in each lane.
using pig_asking = std::function<std::vector<double>(const std::shared_ptr<const pig::positions>&)>;
/// `chances` are what the player has just said of `games`. Throws foul.
void check_purity(purity_check& purity, const seat_setup& seat, const pig::positions& games,
                  std::vector<double> chances, const pig_asking& ask);

/// `move_table_of`, if that has been worked out already, and else null.
std::shared_ptr<const pig::move_table> known_move_table(const seat_setup& seat);

} // namespace dicegame::actors
