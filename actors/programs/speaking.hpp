#pragma once

#include "actors/player.hpp"
#include "actors/programs/conversation.hpp"

namespace dicegame::actors {

/// Makes a player speak for a program, from its start to its end. Such a player needs a thread of its own.
template <class Player>
class speaking : public Player {
public:
  using Player::Player;

  // It reads no message while it waits for the program, which may take as long as its timeout.
  void enqueue(caf::mailbox_element_ptr message, caf::execution_unit* worker) override {
    if (message->content().template match_elements<caf::exit_msg>()) is_called_off_ = true;
    Player::enqueue(std::move(message), worker);
  }
  using Player::enqueue;

  void on_exit() override {
    program_.reset();
    Player::on_exit();
  }

protected:
  conversation& program() { return *program_; }

private:
  void on_begin() override {
    program_.emplace(this->seat(), is_called_off_);
    this->ready({.endings = this->seat().plays().command->results});
  }

  void on_ending(std::uint64_t game, bool won) override { program_->tell_ending(game, won); }

  void on_finish() override {
    program_->finish();
    program_.reset();
    this->finished();
  }

  void on_exception() override {
    if (!is_called_off_) Player::on_exception();
  }

  std::atomic<bool> is_called_off_ = false;
  std::optional<conversation> program_;
};

} // namespace dicegame::actors
