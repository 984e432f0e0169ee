#include "games/turns/move_counter.hpp"

#include <utility>

namespace dicegame::turns {

void move_counter::count_answers(int player, const detail::turn_questions& asked,
                                 std::span<const detail::move_index> chosen) {
  for (std::size_t index = 0; index < asked.size; ++index) {
    const detail::turn_questions::head& head = asked.heads[index];
    for (std::size_t place = 0; place < head.move_count; ++place) {
      entry& offered = entry_for(player, &asked.moves[(head.first_move + place) * asked.move_bytes]);
      ++offered.second.offered;
      if (place != chosen[index]) continue;
      ++offered.second.chosen;
      std::vector<entry*>& in_game = chosen_in_lane_[head.lane];
      if (std::ranges::count(in_game, &offered) == 0) in_game.push_back(&offered);
    }
  }
}

void move_counter::count_ending(std::uint32_t lane, std::span<const int> win_parts) {
  if (!win_parts.empty())
    for (entry* const each : chosen_in_lane_[lane])
      each->second.in_games.add_game(win_parts[each->first.player]);
  chosen_in_lane_[lane].clear();
}

std::map<measure, move_use> move_counter::take() {
  by_bytes_.clear();
  return std::exchange(uses_, {});
}

move_counter::entry& move_counter::entry_for(int player, const std::byte* move) {
  std::string key{reinterpret_cast<const char*>(move), rules_.code->move_bytes};
  key += static_cast<char>(player);
  entry*& known = by_bytes_[key];
  if (known == nullptr) known = &*uses_.try_emplace({rules_.game->name(move), player}).first;
  return *known;
}

} // namespace dicegame::turns
