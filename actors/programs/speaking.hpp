#pragma once

#include "actors/player.hpp"
#include "actors/programs/conversation.hpp"

namespace dicegame::actors {

/// Makes a player speak for a program, from its start to its end. Such a player needs a thread of its own.
template <class Player>
class speaking : public Player {
public:
  using Player::Player;

  void on_exit() override {
    program_.reset();
    Player::on_exit();
  }

protected:
  conversation& program() { return *program_; }

private:
  void on_begin() override {
    program_.emplace(this->seat());
    this->ready({.endings = this->seat().plays().command->results});
  }

  void on_ending(std::uint64_t game, bool won) override { program_->tell_ending(game, won); }

  void on_finish() override {
    program_->finish();
    program_.reset();
    this->finished();
  }

  std::optional<conversation> program_;
};

} // namespace dicegame::actors
