#include "formats/turns/formats.hpp"
#include "games/turns/history.hpp"

namespace dicegame::formats {

std::vector<json_object> page_steps(const turns::rules& game, const recorded_game& recorded,
                                    const std::vector<game_event>& events) {
  const std::size_t seats = recorded.game.players.size();
  std::vector<json_object> steps;
  std::size_t number = turns::steps_before(game); // as --from counts them
  for (const game_event& each : events) {
    const auto& event = std::get<turns::event>(each);
    json_object& step =
        steps.emplace_back().add("player", event.player).add("board", board_text(paragraphs_of(event.after)));
    if (event.is_step()) ++number;
    step.add("number", number)
        .add_if(!event.dice.empty() || event.what == turns::event::kind::turn, "dice", event.dice)
        .add_if(!event.move.empty() && !event.is_forced, "is_choice", true);
    std::vector<int> points = event.after.points; // by player, in place of by seat
    if (points.size() != seats) continue;
    std::rotate(points.rbegin(), points.rbegin() + recorded.first_player(), points.rend());
    step.add("scores", points);
  }
  return steps;
}

// A win may be shared, so only the verdict names the winners.
void add_winner(json_object& /*page*/, const turns::event& /*last*/) {}

} // namespace dicegame::formats
