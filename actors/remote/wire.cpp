#include "actors/remote/wire.hpp"

#include "actors/remote/codec.hpp"

#include <cmath>

namespace dicegame::actors::wire {

// clang-format off
void fields(auto& io, game_range& m)         { io(m.first, m.count); }
void fields(auto& io, ended_game& m)         { io(m.game, m.winner); }
void fields(auto& io, fault& m)              { io(m.player, m.cause, m.question, m.standard_error); }
void fields(auto& io, tally& m)              { io(m.games, m.unfinished, m.ties, m.total_length, m.wins, m.seat_wins, m.histogram); }
void fields(auto& io, pig::dialogue& m)      { io(m.hint, m.typed); }
void fields(auto& io, pig::moved& m)         { io(m.player, m.score, m.turn_total, m.held, m.outcome, m.human); }
void fields(auto& io, pig::quit& m)          { io(m.player, m.score, m.turn_total, m.human); }
void fields(auto& io, pig::ended& m)         { io(m.winner); }

void fields(auto& io, msg::ready& m)         { io(m.endings, m.events); }
void fields(auto& io, msg::endings& m)       { io(m.games); }
void fields(auto& io, msg::finished& m)      { io(m.player); }
void fields(auto& io, msg::failed& m)        { io(m.why); }
void fields(auto& io, msg::race_target& m)   { io(m.game, m.face, m.delay, m.clock_key); }
void fields(auto& io, msg::race_throw& m)    { io(m.face); }
void fields(auto& io, msg::race_targets& m)  { io(m.games); }
void fields(auto& io, msg::race_scores& m)   { io(m.throws); }
void fields(auto& io, msg::pig_ask& m)       { io(m.games, m.as_chances, m.hint); }
void fields(auto& io, msg::pig_moves& m)     { io(m.moves); }
void fields(auto& io, msg::pig_chances& m)   { io(m.chances); }
void fields(auto& io, msg::pig_typed& m)     { io(m.choice, m.lines); }
void fields(auto& io, msg::pig_seen& m)      { io(m.number, m.event); }

void fields(auto& io, msg::node_joined& m)   { io(m.tables); }
void fields(auto& io, msg::range_played& m)  { io(m.ticket, m.counts, m.seconds); }
void fields(auto& io, msg::forfeited& m)     { io(m.match, m.why); }
void fields(auto& io, msg::range_refused& m) { io(m.ticket, m.why); }
void fields(auto& io, order& m)              { io(m.ticket, m.table, m.match_id, m.match, m.games, m.lanes); }
void fields(auto& io, open_seat& m)          { io(m.seat, m.seats, m.player, m.key, m.lanes, m.solved, m.names, m.humans_here, m.showing); }
// clang-format on

/// The value to fill in when reading, or the one that is there, which writing does not change.
template <class Io, class T>
T& made(Io& /*io*/, std::shared_ptr<const T>& held, auto... arguments) {
  if constexpr (Io::reads) held = std::make_shared<T>(arguments...);
  return const_cast<T&>(*held);
}

void fields(auto& io, std::shared_ptr<const race::targets>& held) {
  race::targets& games = made(io, held);
  io(games.first_game);
  const std::size_t size = io.count(games.size, sizeof(std::int32_t));
  if (io.reads) games = {games.first_game, size, column<std::int32_t>(padded(size), 1)};
  io.raw(games.faces.data(), size);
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
  if (goal == 0) return;
  io.require(goal > 0 && goal <= limits::pig_goal);
  const int rows = goal * goal;
  io.require(io.count(rows, sizeof(std::uint64_t)) == static_cast<std::size_t>(rows));
  pig::policy& moves = made(io, held, goal);
  std::vector<std::int16_t> changes;
  for (int own = 0; own < goal; ++own)
    for (int other = 0; other < goal; ++other) {
      changes.clear();
      for (const pig::policy::run& each : moves.row(own, other))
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

template <class Message>
frame pack(const Message& message) {
  codec<false> writer;
  writer(const_cast<Message&>(message));
  return std::move(writer.written);
}

template <class Message>
std::optional<Message> unpack(const frame& bytes) {
  codec<true> reader{bytes};
  Message message;
  try {
    reader(message);
  } catch (const malformed&) {
    return std::nullopt;
  }
  return reader.is_at_end() ? std::optional{std::move(message)} : std::nullopt;
}

template frame pack(const to_node&);
template frame pack(const order&);
template frame pack(const from_tables&);
template frame pack(const msg::to_player&);
template frame pack(const msg::from_player&);
template std::optional<to_node> unpack(const frame&);
template std::optional<order> unpack(const frame&);
template std::optional<from_tables> unpack(const frame&);
template std::optional<msg::to_player> unpack(const frame&);
template std::optional<msg::from_player> unpack(const frame&);

} // namespace dicegame::actors::wire
