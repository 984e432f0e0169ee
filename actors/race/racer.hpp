// What the race's players have in common.
#pragma once

#include "actors/player.hpp"
#include "formats/bot_lines.hpp"
#include "games/race/clock.hpp"

#include <fmt/format.h>

namespace dicegame::actors {

/// Sends a player's throws one by one: at once or, under `--delay`, each when its time has come.
template <class Player>
class throwing : public Player {
public:
  using Player::Player;

protected:
  void aim_at(const msg::race_target& target) {
    target_ = target;
    throws_ = 0;
    due_ = std::chrono::steady_clock::now();
  }

  /// `then` is called once the throw has been sent.
  template <class Next>
  void send_throw(int face, Next then) {
    const msg::race_throw thrown{this->number(), face};
    if (target_.delay.count() == 0) {
      this->answer(thrown);
      return then();
    }
    const auto ticks =
        race::simulated_clock::ticks(target_.clock_key, target_.game, this->number(), throws_++);
    const double share = this->seat().plays().pace * ticks / race::simulated_clock::mean_ticks;
    due_ += std::chrono::duration_cast<std::chrono::nanoseconds>(target_.delay * share);
    this->at_time(due_, [this, thrown, then] {
      this->answer(thrown);
      then();
    });
  }

  const msg::race_target& target() const { return target_; }

private:
  msg::race_target target_;
  std::uint32_t throws_ = 0;
  std::chrono::steady_clock::time_point due_;
};

/// Follows a custom player's throws in one game.
struct checked_throws {
  std::uint64_t game;
  int target;
  int sides;
  std::uint32_t count = 0;
  bool hit = false;

  std::int64_t most() const { return std::int64_t{limits::custom_throws_per_side} * sides; }
  std::string question() const { return formats::race_question(game, target, sides); }

  /// Throws foul unless `face`, as throw number `number`, is allowed.
  void note(std::int64_t face, std::int64_t number) {
    if (hit) throw foul{"went on throwing after the target", question()};
    if (face < 1 || face > sides)
      throw foul{fmt::format("threw an impossible {}; the faces are 1 to {}", face, sides), question()};
    count = number;
    hit = face == target;
    if (!hit && number >= most())
      throw foul{fmt::format("made {} throws without showing the target", number), question()};
  }

  void note(std::int64_t face) { note(face, count + 1); }

  void require_hit() const {
    if (!hit) throw foul{"ended its throws without the target", question()};
  }
};

caf::actor spawn_custom_racer(const race::rules& rules, const seat_setup& seat);

} // namespace dicegame::actors
