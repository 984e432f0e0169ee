#include "games/pig/move_table.hpp"

#include "games/pig/kernels.hpp"

#include <algorithm>
#include <limits>

namespace dicegame::pig {
namespace {

constexpr std::int16_t never = std::numeric_limits<std::int16_t>::max();

} // namespace

move_table::move_table(std::shared_ptr<const policy> moves) : moves_(std::move(moves)) {
  lowest_holds_.lowest.fill(std::numeric_limits<std::uint8_t>::max());
  while ((moves_->goal() - 1) >> lowest_holds_.band_shift >= std::ssize(lowest_holds_.lowest))
    ++lowest_holds_.band_shift;
  for (int own = 0; own < moves_->goal(); ++own)
    for (int other = 0; other < moves_->goal(); ++other) {
      const auto segments = moves_->row(own, other);
      const auto hold =
          std::ranges::find_if(segments, [](const policy::segment& each) { return each.hold_chance > 0; });
      stretch first{never, never};
      if (hold != segments.end()) first.from = hold->from_turn_total;
      if (hold != segments.end() && hold + 1 != segments.end()) first.until = hold[1].from_turn_total;
      first_holds_.push_back(first);
      std::uint8_t& lowest = lowest_holds_.lowest[own >> lowest_holds_.band_shift];
      lowest = std::min<int>(lowest, first.from);
    }
}

column<move> move_table::look_up(const positions& games, int player) const {
  column<move> answers(padded(games.size), move::roll);
  // Most turn totals are too low for any row to hold, and vector code rules those out without a look-up.
  lane_list candidates;
  find_asked(games, player, lowest_holds_, candidates);

  const std::int16_t* const turn_total = games.turn_total();
  const std::int16_t* const own = games.score(0);
  const std::int16_t* const other = games.best_other();
  const stretch* const rows = first_holds_.data();
  const int goal = moves_->goal();
  move* const chosen = answers.data();
  for (const std::size_t lane : candidates) {
    const stretch first = rows[own[lane] * goal + other[lane]];
    bool holds = turn_total[lane] >= first.from;
    if (turn_total[lane] >= first.until) [[unlikely]]
      holds = moves_->hold_chance(own[lane], other[lane], turn_total[lane]) > 0;
    chosen[lane] = static_cast<move>(holds);
  }
  return answers;
}

} // namespace dicegame::pig
