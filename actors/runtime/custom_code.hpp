#pragma once

#include "actors/watchdog/workers.hpp"
#include "base/text.hpp"

namespace dicegame::actors {

/// Calls into a C++ strategy under the watchdog, and turns whatever goes wrong into a foul.
class custom_code {
public:
  explicit custom_code(const seat_setup& seat) : seat_(seat) {}

  /// What the strategy's `make` makes.
  template <class Loop>
  Loop make() {
    Loop made;
    in_pieces(
        1,
        [&](std::size_t, std::size_t) {
          made = std::any_cast<Loop>(seat_.plays().code->make(seat_.plays().code_options));
        },
        [] { return posed_question{}; });
    piece_ = 1;
    return made;
  }

  /// Calls `work(first, count)` until `total` is covered. Pieces are sized to take about a millisecond, so
  /// that the watchdog can tell a slow strategy from one that hangs. `question` says where it was when it
  /// threw.
  void in_pieces(std::size_t total, auto work, auto question) {
    using clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds piece_time{1'000};
    if (!seat_.plays().custom) return work(0, total);

    const this_worker::runs_player watched{seat_};
    auto start = clock::now();
    for (std::size_t first = 0; first < total; this_worker::runs_player::again()) {
      const std::size_t count = std::min(piece_, total - first);
      try {
        work(first, count);
      } catch (const foul&) {
        throw;
      } catch (...) {
        throw foul{"threw an exception: " + what_was_thrown(), question()};
      }
      first += count;
      const auto took = clock::now() - start;
      start += took;
      if (took > 2 * piece_time) piece_ = std::max<std::size_t>(count * piece_time / took, 1);
      if (took < piece_time / 2 && count == piece_) piece_ *= 2;
      thinking_ += took;
      if (const auto budget = seat_.plays().time_budget; budget && thinking_ > *budget)
        throw foul{"used up its time_budget of " + spoken_duration(*budget), question()};
    }
  }

private:
  const seat_setup& seat_;
  std::size_t piece_ = 1;
  std::chrono::nanoseconds thinking_{0};
};

} // namespace dicegame::actors
