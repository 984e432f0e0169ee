#include "games/pig/positions.hpp"

#include "games/pig/kernels.hpp"
#include "games/pig/rules.hpp"

#include <algorithm>

namespace dicegame::pig {

positions::positions(std::size_t seats, std::size_t capacity)
    : game(padded(capacity), 0), first_step(padded(capacity), 0), seats_(seats),
      stride_(skewed_stride(capacity)), movers_(stride_, over), narrow_(narrow_columns() * stride_, 0) {}

position positions::at(std::size_t lane, const rules& game_rules) const {
  position seen{turn_total()[lane], score(0)[lane],           best_other()[lane],
                game_rules.goal,    static_cast<int>(seats_), game_rules.final_round};
  for (std::size_t next = 1; next < seats_; ++next) seen.others[next - 1] = score(next)[lane];
  return seen;
}

void positions::copy_lane(std::size_t lane, const positions& from, std::size_t from_lane) {
  for (std::size_t i = 0; i < narrow_columns(); ++i)
    narrow_[i * stride_ + lane] = from.narrow_[i * from.stride_ + from_lane];
  movers_[lane] = from.movers_[from_lane];
  game[lane] = from.game[from_lane];
  first_step[lane] = from.first_step[from_lane];
}

void positions::add(std::uint64_t game_number, int player, const position& at) {
  const std::size_t lane = size++;
  game[lane] = game_number;
  mover()[lane] = player;
  turn_total()[lane] = at.turn_total;
  score(0)[lane] = at.own_score;
  for (std::size_t next = 1; next < seats_; ++next) score(next)[lane] = at.others[next - 1];
  best_other()[lane] = at.other_score;
}

lane_list positions::asking(int player) const {
  lane_list lanes;
  find_asked(*this, player, {}, lanes);
  return lanes;
}

positions positions::only(std::span<const std::uint32_t> lanes) const {
  positions chosen{seats_, lanes.size()};
  chosen.step = step;
  for (const std::uint32_t lane : lanes) chosen.copy_lane(chosen.size++, *this, lane);
  return chosen;
}

} // namespace dicegame::pig
