#include "formats/race/formats.hpp"

namespace dicegame::formats {

std::vector<json_object> page_steps(const race::rules& /*game*/, const recorded_game& /*recorded*/,
                                    const std::vector<game_event>& events) {
  std::vector<json_object> steps(events.size());
  for (std::size_t i = 0; i < events.size(); ++i)
    if (const auto* thrown = std::get_if<race::threw>(&std::get<race::event>(events[i])))
      steps[i].add("player", thrown->player).add("face", thrown->face).add("hit", thrown->final_score > 0);
  return steps;
}

void add_winner(json_object& page, const race::event& last) {
  const auto& end = std::get<race::won>(last);
  page.add("winner", end.winner).add("tied", end.tied);
}

} // namespace dicegame::formats
