#pragma once

#include "games/race/clock.hpp"
#include "games/race/events.hpp"
#include "games/race/rules.hpp"

#include <deque>
#include <optional>
#include <vector>

namespace dicegame::race {

/// One race, throw by throw. Throws go in as they arrive, and come out in the order that counts.
class running_order {
public:
  running_order(const rules& played, std::uint64_t seed, std::uint64_t game_number,
                std::vector<double> paces);

  const began& opening() const { return opening_; }

  /// False if the player cannot throw this: the die has no such face, or it has already thrown the target.
  bool accept(int player, int face);

  /// Nothing if the throw that comes next has not arrived.
  std::optional<threw> next();

  bool finished() const { return still_throwing_ == 0; }
  won result() const;

private:
  struct racer {
    std::vector<int> faces; // that wait for their time
    std::size_t faces_taken = 0;
    std::uint32_t throws = 0;
    std::int64_t ticks = 0;
    bool has_hit_target = false;
  };
  struct due {
    std::int64_t time;
    std::uint32_t player;
  };

  auto later() const;
  void schedule(std::uint32_t player);
  threw count(int player, int face);

  rules rules_;
  std::uint64_t game_number_;
  began opening_;
  simulated_clock clock_;
  std::vector<double> paces_;
  std::vector<racer> racers_;
  std::vector<due> by_clock_; // a heap of each player's next throw
  std::deque<threw> by_arrival_;
  std::size_t still_throwing_;
  std::vector<int> leaders_; // in the order that they finished
};

} // namespace dicegame::race
