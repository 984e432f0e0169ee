#include "formats/stored/record.hpp"

#include "formats/each_game.hpp"
#include "formats/figures.hpp"
#include "formats/stored/game.hpp"
#include "formats/transformed.hpp"

namespace dicegame::formats {
namespace {

json actor_json(int actor) {
  return actor == traced_message::referee ? json{} : json(actor);
}

json player_json(const player& seated) {
  const player_settings& plays = *seated.plays;
  return json_object{}
      .add("name", seated.name)
      .add("strategy", plays.strategy)
      .add("options", plays.options)
      .add_if(plays.pace != 1, "pace", plays.pace)
      .add_if(plays.is_elsewhere(), "node", process_of(seated));
}

} // namespace

std::string record_header(const plan& planned, const match& game, std::uint64_t game_number,
                          const std::string& command) {
  json_object header;
  header.add("format", record_format)
      .add_if(!planned.title.empty(), "title", planned.title)
      .add("seed", planned.seed)
      .add("matches", planned.matches)
      .add("match", game.id)
      .add("match_seed", game.seed)
      .add("games", game.games)
      .add("game_number", game_number)
      .add("seating", name_of(game.order))
      .add("players", transformed(game.players, player_json));
  add_game(header, game.rules);
  std::visit([&](const auto& rules) { add_to_header(header, rules, game.players); }, game.rules);
  return header.add("command", command).add("scenario", planned.scenario_text).line();
}

std::string record_line(const game_event& event) {
  return std::visit([](const auto& of_its_game) { return event_json(of_its_game).line(); }, event);
}

std::string record_line(const traced_message& message) {
  return json_object{}
      .add("event", "message")
      .add("from", actor_json(message.from))
      .add("to", actor_json(message.to))
      .add("text", message.text)
      .add_if(message.hit, "hit", true)
      .add_if(message.what != traced_message::kind::message, "kind",
              traced_message::kind_names[static_cast<std::size_t>(message.what)])
      .add_if(!message.from_helper.empty(), "from_helper", message.from_helper)
      .add_if(!message.to_helper.empty(), "to_helper", message.to_helper)
      .add_if(message.time.count() > 0, "microseconds", message.time.count())
      .line();
}

std::string record_line(const match& game, const forfeit& why) {
  return json_object{}
      .add("event", "forfeit")
      .add("player", why.player)
      .add("name", game.players[why.player].name)
      .add("cause", why.cause)
      .add("question", why.question)
      .add("stderr", why.standard_error)
      .line();
}

} // namespace dicegame::formats
