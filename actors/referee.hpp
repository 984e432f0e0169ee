#pragma once

#include "actors/runtime/actor.hpp"

#include <span>

namespace dicegame::actors {

/// What the referees of all games share: seating the players, forfeits, and letting them go. Its owner sends
/// `play` and `close`, one at a time, and gets `played`, `closed` or `failed`.
class referee : public actor {
public:
  referee(caf::actor_config& config, std::shared_ptr<const table_setup> table, caf::actor owner);

  caf::behavior make_behavior() final;
  void on_exit() override;

protected:
  /// The handlers for this game's answers.
  virtual caf::message_handler answers() = 0;

  /// Must lead to `seat_players`.
  virtual void prepare() { seat_players(); }

  /// Must lead to `report`.
  virtual void play(game_range games) = 0;

  void seat_players(const std::function<void(seat_setup&)>& furnish = {});
  void report(msg::played outcome);
  void announce(std::vector<ended_game> games);
  void on_exception() override;

  template <class Message>
  void tell(std::size_t player, Message message) {
    send(players_[player], std::move(message));
  }

  /// Throws the player's forfeit unless its answer is `allowed`.
  static void require(bool allowed, int player, const char* cause) {
    if (!allowed) throw forfeit{{player, cause}};
  }

  void narrate(const game_event& event) const;
  bool is_traced() const { return table_->watching != nullptr && table_->watching->on_message; }
  void trace_to(int player, std::string text) const;
  void trace_from(int player, std::string text, bool hit = false) const;

  const std::shared_ptr<const table_setup>& table() const { return table_; }
  const match& game() const { return *table_->game; }
  std::size_t seats() const { return game().players.size(); }
  const caf::actor& player(std::size_t number) const { return players_[number]; }
  const msg::ready& wishes(std::size_t player) const { return wishes_[player]; }
  bool anyone_hears_endings() const { return !hearing_endings_.empty(); }

private:
  void on_ready(const msg::ready& wishes);
  void on_failed(const fault& why);
  void on_finished(int player);
  void on_player_gone();
  void dismiss_players();

  std::shared_ptr<const table_setup> table_;
  caf::actor owner_;
  std::vector<caf::actor> players_;
  std::vector<msg::ready> wishes_;
  std::vector<int> hearing_endings_;
  game_range first_range_;
  std::size_t awaited_ = 0;
  bool dismissed_ = false;
  std::optional<fault> forfeit_;
};

} // namespace dicegame::actors
