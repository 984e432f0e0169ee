// The bytes of the turn games' messages. `fits_rules` checks those that a peer sends.
#pragma once

#include "actors/protocol.hpp"
#include "actors/remote/codec.hpp"

namespace dicegame::actors::wire {

// clang-format off
void fields(auto& io, value& m)               { io(m.data); }
void fields(auto& io, dicegame::member& m)    { io(m.key, m.content); }
void fields(auto& io, turns::board& m)        { io(m.paragraphs); }
void fields(auto& io, turns::offered_move& m) { io(m.name, m.place, m.hint, m.chance); }
void fields(auto& io, turns::prompt& m)       { io(m.now, m.before, m.moves); }
void fields(auto& io, turns::dialogue& m)     { io(m.position, m.question, m.full_question, m.typed); }
void fields(auto& io, turns::scored& m)       { io(m.player, m.points, m.label); }
void fields(auto& io, turns::event& m)        { io(m.what, m.player, m.turn, m.dice, m.remarks, m.move, m.is_forced, m.is_secret, m.scores, m.winners, m.is_won_by_one_team, m.payoffs, m.after, m.human); }
void fields(auto& io, msg::turn_ask& m)       { io(m.games); }
void fields(auto& io, msg::turn_moves& m)     { io(m.chosen); }
// clang-format on

void fields(auto& io, turns::board::part& part) {
  io(part.text, part.what, part.owner, part.is_kept);
  io.require(part.what <= turns::board::part::kind::die && part.owner >= 0 &&
             part.owner < limits::turn_game_seats);
}

void fields(auto& io, turns::scene& shown) {
  io(shown.fields, shown.points, shown.drawn, shown.next_player);
  io.require(shown.fields.as<value::table>() != nullptr);
}

void fields(auto& io, turns::move_worth& worth) {
  io(worth.judged_by, worth.expected, worth.may_never_end, worth.win_chance, worth.is_estimated);
  io.require(worth.judged_by >= aim::to_win && worth.judged_by <= aim::most_payoff);
}

void fields(auto& io, std::shared_ptr<const detail::turn_questions>& held) {
  detail::turn_questions& asked = made(io, held);
  io(asked.state_bytes, asked.move_bytes, asked.scored_seats);
  io.require(asked.state_bytes <= limits::state_bytes && asked.move_bytes >= 1 &&
             asked.move_bytes <= limits::move_bytes && asked.scored_seats <= limits::turn_game_seats);
  const std::size_t size = io.count(asked.size, sizeof(detail::turn_questions::head) + asked.state_bytes);
  const std::size_t moves = io.count(asked.move_count, asked.move_bytes);
  if (io.reads) std::tie(asked.size, asked.move_count) = std::pair{size, moves};
  const auto start_of = [&](auto& items, std::size_t used) {
    if (io.reads) items.resize(used);
    io.raw(reinterpret_cast<std::byte*>(items.data()), used * sizeof(items[0]));
  };
  start_of(asked.heads, size);
  start_of(asked.states, size * asked.state_bytes);
  start_of(asked.moves, moves * asked.move_bytes);
  start_of(asked.points, size * asked.scored_seats);
}

} // namespace dicegame::actors::wire
