// What each game brings to this layer: the bytes of its messages, and one overload of each function here.
#pragma once

#include "actors/pig/wire.hpp"
#include "actors/race/wire.hpp"
#include "actors/setup.hpp"
#include "actors/turns/wire.hpp"

#include <caf/fwd.hpp>

namespace dicegame::actors {

// spawn_referee   it reports to `owner`
// spawn_player    for a computer player that sits in this process
// usual_lanes     the batch that suits the match: `wanted` or the fastest, cut to fit memory
// fits_rules      whether a message from a peer is one that this match could send that seat

caf::actor spawn_referee(const race::rules& rules, const shared_table& table, const caf::actor& owner);
caf::actor spawn_player(const race::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const race::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const race::rules& rules, const seat_setup& seat, const msg::to_player& question);

caf::actor spawn_referee(const pig::rules& rules, const shared_table& table, const caf::actor& owner);
caf::actor spawn_player(const pig::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const pig::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const pig::rules& rules, const seat_setup& seat, const msg::to_player& question);

caf::actor spawn_referee(const turns::rules& rules, const shared_table& table, const caf::actor& owner);
caf::actor spawn_player(const turns::rules& rules, const seat_setup& seat);
std::size_t usual_lanes(const turns::rules& rules, const match& game, std::optional<std::size_t> wanted);
bool fits_rules(const turns::rules& rules, const seat_setup& seat, const msg::to_player& question);

/// What a solved player on a node cannot work out, since it knows no other seat. Blocks, and throws forfeit
/// or bad_input.
std::vector<char> brief(const pig::rules& rules, const seat_setup& seat);
std::vector<char> brief(const auto& /*rules*/, const seat_setup& /*seat*/) {
  return {};
}

} // namespace dicegame::actors
