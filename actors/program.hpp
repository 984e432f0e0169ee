#pragma once

#include "actors/player.hpp"

namespace dicegame::actors {

/// Stands for a program that chooses moves. It blocks, so it needs a thread of its own.
class program_player : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() final {
    return questions().or_else(
        [this](msg::begin) {
          meet_referee();
          if (!seat().plays().pure) program(); // a pure one may never be needed
          ready({.endings = seat().plays().hears_endings(),
                 .last_positions = seat().plays().command->episodes});
        },
        [this](const msg::endings& heard) {
          for (const ended_game& each : heard.games)
            program().tell_ending(each.game, each.is_won_by(number()), heard.last_position);
        },
        [this](msg::finish) {
          if (program_) program_->finish();
          program_.reset();
          finished();
        });
  }

  void on_exit() override {
    program_.reset();
    player_actor::on_exit();
  }

protected:
  /// The handler for this game's questions.
  virtual caf::message_handler questions() = 0;

  /// Starts it if need be.
  conversation& program() { return program_ ? *program_ : program_.emplace(program_setup()); }

private:
  std::optional<conversation> program_;
};

} // namespace dicegame::actors
