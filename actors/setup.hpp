// What a referee and its players are spawned with.
#pragma once

#include "base/foul.hpp"
#include "games/keys.hpp"
#include "games/result.hpp"
#include "system/keyboard.hpp"

namespace dicegame::actors {

class critic;
class engine;

/// Who follows a narrated game. The referee calls them in the order that things happen.
struct audience {
  std::function<void(const game_event&)> on_event = {};
  std::function<void(const traced_message&)> on_message = {};
  std::shared_ptr<keyboard> keys = {};
  std::chrono::microseconds delay{0};
  bool hints = false;
  // On a node, where the humans narrate the game themselves.
  std::uint32_t humans_here = 0;
  std::uint64_t showing = 0; // tells this game from others on the same screen
};

struct table_setup {
  engine& host;
  std::shared_ptr<const match> game;
  std::size_t lanes = 1;
  // Called by the watchdog, so it must not rely on any worker.
  std::function<void(const fault&)> on_hang = [](const fault&) {};
  std::shared_ptr<const audience> watching = {}; // null in a study
  critic* reviewing = nullptr;                   // hears each answer of player 0
};

using shared_table = std::shared_ptr<const table_setup>;

inline shared_table share(table_setup table) {
  return std::make_shared<const table_setup>(std::move(table));
}

struct seat_setup {
  shared_table table;
  int player = 0;
  std::uint64_t key = 0;
  std::shared_ptr<const std::vector<char>> briefing = {}; // on a node: what `brief` made for it

  const match& game() const { return *table->game; }
  const player_settings& plays() const { return *game().players[player].plays; }
};

inline seat_setup seat_at(const shared_table& table, int player) {
  // Draws go by the step of the game, so with one key for all they follow the seat.
  const player_settings& plays = *table->game->players[player].plays;
  const bool is_shared =
      table->game->order == seating::mirror && !plays.command && !plays.is(detail::form::actor);
  return {table, player, derived_key(table->game->seed, key_use::player, is_shared ? 0 : player)};
}

/// Thrown where it is known who forfeits, or that the rules are at fault.
struct forfeit : std::runtime_error {
  explicit forfeit(fault cause) : std::runtime_error(cause.cause), why(std::move(cause)) {}

  fault why;
};

/// The fault of `player`, or of whoever else is to blame, for the exception that is being handled. Nothing if
/// it is no player's.
inline std::optional<fault> fault_thrown(int player) {
  try {
    throw;
  } catch (const foul& caught) {
    return fault{player, caught.what(), caught.question, caught.standard_error};
  } catch (const forfeit& caught) {
    return caught.why;
  } catch (...) {
    return std::nullopt;
  }
}

} // namespace dicegame::actors
