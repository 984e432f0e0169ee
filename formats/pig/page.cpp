#include "formats/pig/formats.hpp"

#include "formats/headline.hpp"
#include "formats/page/page.hpp"
#include "games/pig/scoreboard.hpp"

namespace dicegame::formats {
namespace {

/// Nothing if it leaves that hold to chance.
std::optional<int> lowest_hold(const pig::policy& moves, int own, int other) {
  for (const pig::policy::segment& each : moves.row(own, other))
    if (each.hold_chance > 0)
      return each.hold_chance < 1 ? std::nullopt : std::optional{each.from_turn_total};
  return moves.goal() - own;
}

} // namespace

std::vector<json_object> page_steps(const pig::rules& game, const recorded_game& recorded,
                                    const std::vector<game_event>& events) {
  const std::size_t seats = recorded.game.players.size();
  pig::scoreboard now{game, seats, first_player(recorded.game.order, recorded.number, seats)};
  std::vector<json_object> steps;
  const auto add_step = [&]() -> json_object& {
    return steps.emplace_back().add("scores", now.scores).add("turn_total", now.turn_total);
  };
  add_step().add("text", headline(game));
  for (const game_event& each : events) {
    const auto* move = std::get_if<pig::moved>(&std::get<pig::event>(each));
    if (move != nullptr) now.follow(*move, game);
    json_object& step = add_step();
    if (move != nullptr) step.add("player", move->player).add("is_choice", true);
  }
  return steps;
}

void add_winner(json_object& page, const pig::event& last) {
  page.add("winner", std::get<pig::ended>(last).winner);
}

json policy_json(const std::string& name, const std::string& heading, const pig::policy& moves) {
  const int goal = moves.goal();
  std::vector hold_at(goal, std::vector<int>(goal));
  for (int own = 0; own < goal; ++own)
    for (int other = 0; other < goal; ++other) {
      const std::optional<int> turn_total = lowest_hold(moves, own, other);
      if (!turn_total) return policy_left_out(name + " holds by chance, and so has no one turn total to map");
      hold_at[own][other] = *turn_total;
    }
  return json_object{}.add("name", name).add("goal", goal).add("heading", heading).add("hold_at", hold_at);
}

} // namespace dicegame::formats
