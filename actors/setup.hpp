// What a referee and its players are spawned with.
#pragma once

#include "actors/console.hpp"
#include "games/keys.hpp"
#include "games/result.hpp"
#include "games/rules_fault.hpp"

namespace dicegame::actors {

class answer_listener;
class engine;
class guest_line;
struct caches;

/// Who follows a narrated game. The referee calls them in the order that things happen.
struct audience {
  /// `whole` is for a record, and `shown` for the screen: it has only what the `viewer` may see.
  std::function<void(const game_event& whole, const game_event& shown)> on_event = {};
  std::function<void(const traced_message&)> on_message = {};
  /// Called for each human, with what they may see.
  std::function<void(int player, const game_event& shown)> on_seen = {};
  std::optional<int> viewer = {}; // a human player who looks at that screen, or `no_seat` for a spectator
  console_opener open_console = {};
  std::chrono::microseconds delay{0};
  bool hints = false;

  // For a node, where humans may share a terminal.
  std::uint32_t humans_here = 0; // a bit for each player that sits there
  std::uint64_t showing = 0;     // tells this game from others on that screen
};

/// What a table's owner is told other than by messages. Each is called on any thread, and must not rely on
/// any worker, since they may all be lost.
struct alarms {
  /// A player's code has hung or crashed.
  std::function<void(std::uint64_t match, const forfeit&)> on_player_stopped = {};
  /// Takes the place of ending the run, for a node that plays another's.
  std::function<void(const rules_fault&)> on_rules_fault = {};
  /// Takes the place of ending the run, if a scheduled player gets a message from another thread.
  std::function<void()> on_escape = {};
};

struct table_setup {
  engine& host;
  std::shared_ptr<caches> cached;
  std::shared_ptr<const match> game;
  std::size_t lanes = 1;
  alarms alarm = {};
  std::shared_ptr<const audience> watching = {}; // null in a study
  answer_listener* listener = nullptr;           // hears each answer of player 0

  /// If set, hints, reviews and win chances go by a `learned` with these options, and not by perfect play.
  std::optional<learning_options> estimate = {};

  // Under a schedule.
  std::vector<int> arrivals = {}; // the players, in the order in which the referee must get their throws
  std::function<void(const traced_message&)> on_users_message = {}; // if there is no audience to tell

  // At a live table.
  std::map<int, std::shared_ptr<guest_line>> guests = {}; // by player
  std::shared_ptr<const player_settings> stand_in = {};   // moves for a human who does not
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
  const bool is_shared = table->game->order == seating::mirror && !plays.command &&
                         !plays.is(detail::form::actor) && !plays.is_guest();
  return {table, player, derived_key(table->game->seed, key_use::player, is_shared ? 0 : player)};
}

} // namespace dicegame::actors
