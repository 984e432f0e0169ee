#pragma once

#include "actors/runtime/actor.hpp"

namespace dicegame::actors {

/// The life that every player shares: begin, hear how games ended, finish. A foul ends it as a forfeit.
class player_actor : public actor {
public:
  player_actor(caf::actor_config& config, seat_setup seat);

  caf::behavior make_behavior() final;
  void on_exit() override;

protected:
  /// The handlers for this game's questions.
  virtual caf::message_handler questions() = 0;

  /// Must lead to `ready`.
  virtual void on_begin() { ready({}); }
  virtual void on_ending(std::uint64_t /*game*/, bool /*won*/) {}

  /// Must lead to `finished`.
  virtual void on_finish() { finished(); }

  void ready(msg::ready wishes);
  void finished();
  void on_exception() override;

  template <class Message>
  void answer(Message message) {
    send(referee_, std::move(message));
  }

  const seat_setup& seat() const { return seat_; }
  int number() const { return seat_.player; }

private:
  seat_setup seat_;
  caf::actor referee_;
};

/// Spawns whatever plays that seat, here or elsewhere.
caf::actor seat_player(const seat_setup& seat);

} // namespace dicegame::actors
