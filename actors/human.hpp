#pragma once

#include "actors/player.hpp"

namespace dicegame::actors {

/// A human is a player like any other, whose strategy is to ask at the keyboard. It needs a thread of its
/// own.
class human_player : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() final;

protected:
  /// The handlers for this game's questions and news.
  virtual caf::message_handler questions() = 0;
  /// Answers the referee if it understands the line. No line means that the input has ended.
  virtual bool understand(const std::optional<std::string>& line) = 0;

  /// Reads lines until one is understood, and shows `again` after each that is not.
  void ask(const std::string& prompt, std::string again);
  std::vector<std::string> take_lines() { return std::exchange(lines_, {}); }
  /// Narrates on a node, where the run's own narration cannot be seen.
  void show(std::uint64_t number, const game_event& event) const;

private:
  void listen();
  const audience& watching() const { return *seat().table->watching; }

  std::string again_;
  std::vector<std::string> lines_;
};

} // namespace dicegame::actors
