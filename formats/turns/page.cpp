#include "formats/turns/formats.hpp"

namespace dicegame::formats {

std::vector<json_object> page_steps(json_object& /*page*/, const turns::rules& /*game*/,
                                    const recorded_game& /*recorded*/,
                                    const std::vector<game_event>& events) {
  std::vector<json_object> steps;
  for (const game_event& each : events) {
    const auto& event = std::get<turns::event>(each);
    steps.emplace_back().add("player", event.player).add("board", event.board);
  }
  return steps;
}

void add_ending(json_object& page, const turns::event& last, const narrator& voice) {
  if (last.what == turns::event::kind::ended) page.add("verdict", verdict_of(last, voice));
}

} // namespace dicegame::formats
