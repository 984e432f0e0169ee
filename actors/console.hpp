#pragma once

#include "games/game.hpp"

#include <chrono>
#include <functional>
#include <memory>

namespace dicegame::actors {

struct seat_setup;

/// Where one human sees a game and chooses. It is given data, with only what that seat may see, and lays it
/// out as it likes.
class console {
public:
  virtual ~console() = default;

  /// False if the run narrates the game on the same screen anyway.
  virtual bool wants_events() const = 0;
  /// Events are numbered from 0.
  virtual void show(std::uint64_t number, const game_event& event) = 0;

  virtual void ask(const game_prompt& prompt) = 0;
  /// Nothing if there is no answer yet. It blocks for about `patience` at most.
  virtual std::optional<human_answer> wait_for_answer(std::chrono::milliseconds patience) = 0;
};

using console_opener = std::function<std::unique_ptr<console>(const seat_setup& human)>;

} // namespace dicegame::actors
