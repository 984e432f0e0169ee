// The bytes of the race's messages, and what must be true of any that a peer sends.
#pragma once

#include "actors/protocol.hpp"
#include "actors/remote/codec.hpp"

namespace dicegame::actors::wire {

// clang-format off
void fields(auto& io, race::began& m)        { io(m.target, m.target_thrower); }
void fields(auto& io, race::threw& m)        { io(m.player, m.face, m.final_score); }
void fields(auto& io, race::won& m)          { io(m.winner, m.score, m.tied); }
void fields(auto& io, msg::race_target& m)   { io(m.game, m.face, m.delay, m.clock_key); }
void fields(auto& io, msg::race_throw& m)    { io(m.face); }
void fields(auto& io, msg::race_targets& m)  { io(m.games); }
// clang-format on

void fields(auto& io, msg::race_scores& given) {
  io(given.throws);
  io.require(!io.reads || std::ranges::count(given.throws, 0) == 0);
}

void fields(auto& io, std::shared_ptr<const race::targets>& held) {
  race::targets& games = made(io, held);
  io(games.first_game);
  const std::size_t size = io.count(games.size, sizeof(std::int32_t));
  if (io.reads) games = {games.first_game, size, column<std::int32_t>(padded(size), 1)};
  io.raw(games.faces.data(), size);
}

} // namespace dicegame::actors::wire
