// The bytes of Pig's messages, and what must be true of any that a peer sends.
#pragma once

#include "actors/protocol.hpp"
#include "actors/remote/codec.hpp"
#include "games/pig/policy.hpp"

namespace dicegame::actors::wire {

// clang-format off
void fields(auto& io, pig::dialogue& m)      { io(m.hint, m.typed); }
void fields(auto& io, pig::moved& m)         { io(m.player, m.score, m.turn_total, m.held, m.outcome, m.human); }
void fields(auto& io, pig::quit& m)          { io(m.player, m.score, m.turn_total, m.human); }
void fields(auto& io, pig::ended& m)         { io(m.winner); }
void fields(auto& io, pig::hint& m)          { io(m.roll, m.hold); }
void fields(auto& io, pig::prompt& m)        { io(m.score, m.turn_total, m.chances); }
void fields(auto& io, msg::pig_ask& m)       { io(m.games, m.as_chances); }
// clang-format on

void fields(auto& io, msg::pig_moves& given) {
  io(given.moves);
  io.require(!io.reads || given.moves.empty() || std::ranges::max(given.moves) <= pig::move::hold);
}

void fields(auto& io, msg::pig_chances& given) {
  io(given.chances);
  io.require(std::ranges::all_of(given.chances, [](double chance) { return chance >= 0 && chance <= 1; }));
}

void fields(auto& io, std::shared_ptr<const pig::positions>& held) {
  std::uint8_t seats = held != nullptr ? held->seats() : 0;
  io(seats);
  io.require(seats >= 1 && seats <= limits::pig_players);
  const std::size_t size =
      io.count(held != nullptr ? held->size : 0, sizeof(std::uint64_t) + seats * sizeof(std::int16_t));
  pig::positions& games = made(io, held, seats, size);
  if (io.reads) games.size = size;
  io(games.step);
  io.raw(games.game.data(), size);
  io.raw(games.first_step.data(), size);
  io.raw(games.mover(), size);
  io.raw(games.turn_total(), size);
  for (std::size_t i = 0; i < seats; ++i) io.raw(games.score(i), size);
  if (seats != 2) io.raw(games.best_other(), size);
}

// A solved policy rolls at turn total 0 and leaves nothing to chance, so a row is the totals at which it
// changes.
void fields(auto& io, std::shared_ptr<const pig::policy>& held) {
  int goal = held != nullptr ? held->goal() : 0;
  io(goal);
  io.require(goal > 0 && goal <= limits::pig_goal);
  const int rows = goal * goal;
  io.require(io.count(rows, sizeof(std::uint64_t)) == static_cast<std::size_t>(rows));
  pig::policy& moves = made(io, held, goal);
  std::vector<std::int16_t> changes;
  for (int own = 0; own < goal; ++own)
    for (int other = 0; other < goal; ++other) {
      changes.clear();
      for (const pig::policy::segment& each : moves.row(own, other))
        if (each.from_turn_total > 0) changes.push_back(each.from_turn_total);
      io(changes);
      if (!io.reads) continue;
      std::vector<double> chances(goal - own);
      for (const std::int16_t from : changes) {
        io.require(from > 0 && from < std::ssize(chances));
        std::fill(chances.begin() + from, chances.end(), 1 - chances[from]);
      }
      moves.set_row(own, other, chances);
    }
}

} // namespace dicegame::actors::wire
