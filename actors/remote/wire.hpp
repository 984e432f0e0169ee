// The bytes of the messages that cross the network. CAF carries each as one vector of bytes, which it sends
// ten times faster than numbers, and which keeps doubles exact.
#pragma once

#include "actors/each_game.hpp"

namespace dicegame::actors::wire {

// clang-format off
void fields(auto& io, game_range& m)         { io(m.first, m.count); }
void fields(auto& io, ended_game& m)         { io(m.game, m.winner, m.sharers); }
void fields(auto& io, forfeit& m)            { io(m.player, m.cause, m.question, m.standard_error, m.question_game); }
void fields(auto& io, rules_fault& m)        { io(m.cause, m.position, m.match, m.game); }
void fields(auto& io, measure& m)            { io(m.name, m.player); }
void fields(auto& io, distribution& m)       { io(m.sum, m.squares, m.origin, m.fixed_width, m.shift, m.first, m.counts); }
void fields(auto& io, occurrence& m)         { io(m.games, m.win_parts); }
void fields(auto& io, move_use& m)           { io(m.offered, m.chosen, m.in_games); }
void fields(auto& io, game_rows& m)          { io(m.first_game, m.win_parts, m.measures); }
void fields(auto& io, tally& m)              { io(m.games, m.unfinished, m.ties, m.wins, m.seat_wins, m.shared_wins, m.shares, m.seat_shares, m.set_wins, m.measures, m.notes, m.repeated_parts, m.moves, m.rows); }
void fields(auto& io, human_answer& m)       { io(m.move, m.typed); }
void fields(auto& io, msg::ready& m)         { io(m.endings, m.events, m.last_positions); }
void fields(auto& io, msg::endings& m)       { io(m.games, m.last_position); }
void fields(auto& io, msg::finished& m)      { io(m.player); }
void fields(auto& io, msg::failed& m)        { io(m.why); }
void fields(auto& io, msg::rules_failed& m)  { io(m.fault); }
void fields(auto& io, msg::human_ask& m)     { io(m.prompt); }
void fields(auto& io, msg::human_move& m)    { io(m.given); }
void fields(auto& io, msg::seen& m)          { io(m.number, m.event); }
void fields(auto& io, msg::node_joined& m)   { io(m.tables); }
void fields(auto& io, msg::range_played& m)  { io(m.ticket, m.counts, m.seconds); }
void fields(auto& io, msg::forfeited& m)     { io(m.match, m.why); }
void fields(auto& io, msg::range_refused& m) { io(m.ticket, m.why); }
void fields(auto& io, msg::order& m)         { io(m.ticket, m.table, m.match_id, m.match, m.games, m.lanes, m.listed); }
void fields(auto& io, msg::open_seat& m)     { io(m.seat, m.seats, m.player, m.key, m.lanes, m.briefing, m.is_mirrored, m.names, m.humans_here, m.showing); }
// clang-format on

} // namespace dicegame::actors::wire
