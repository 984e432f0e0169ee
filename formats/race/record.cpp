#include "formats/race/formats.hpp"

#include <map>
#include <numeric>

namespace dicegame::formats {
namespace {

json_object as_json(const race::began& opening) {
  return json_object{}
      .add("event", "began")
      .add("target", opening.target)
      .add("thrower", opening.target_thrower);
}

json_object as_json(const race::threw& thrown) {
  return json_object{}
      .add("event", "threw")
      .add("player", thrown.player)
      .add("face", thrown.face)
      .add_if(thrown.final_score > 0, "score", thrown.final_score);
}

json_object as_json(const race::won& end) {
  return json_object{}
      .add("event", "won")
      .add("winner", end.winner)
      .add("score", end.score)
      .add_if(!end.tied.empty(), "tied", end.tied);
}

std::vector<int> read_weights(const field& list, int sides) {
  std::vector<int> weights = list.wholes(0, sides, 0, limits::total_weight);
  const std::int64_t total = std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
  if (!weights.empty() && (std::ssize(weights) != sides || total < 1 || total > limits::total_weight))
    list.refuse("a weight for each face, within the limits");
  return weights;
}

} // namespace

// A crowd shares a few dice, and each may have a million weights, so players refer to them by number.
void add_to_header(json_object& header, const race::rules& /*game*/, const std::vector<player>& players) {
  std::map<std::vector<int>, std::size_t> numbers;
  std::vector<json> dice;
  std::vector<std::optional<std::size_t>> die_of(players.size());
  for (std::size_t i = 0; i < players.size(); ++i) {
    const player_settings& plays = *players[i].plays;
    if (i > 0 && players[i].plays == players[i - 1].plays) {
      die_of[i] = die_of[i - 1];
    } else if (plays.is(detail::form::race_die) && !plays.custom) {
      const auto [entry, is_new] = numbers.try_emplace(plays.weights, dice.size());
      if (is_new) dice.emplace_back(plays.weights);
      die_of[i] = entry->second;
    }
  }
  header.add("dice", dice).add("die_of", die_of);
}

void read_from_header(const field& header, race::rules& game, recorded_game& recorded) {
  const std::size_t seats = recorded.game.players.size();
  game.sides = header["game"]["sides"].whole(2, limits::race_sides);
  const field order = header["game"]["order"];
  if (order.text() != "clock" && order.text() != "arrival") order.refuse(R"("clock" or "arrival")");
  game.first_by = order.text() == "clock" ? race::order::clock : race::order::arrival;
  for (const field& die : header["dice"].items(0, seats))
    recorded.dice.push_back(read_weights(die, game.sides));
  for (const field& kind : header["die_of"].items(seats, seats)) {
    if (!kind.is_null() && recorded.dice.empty()) kind.refuse("null");
    recorded.die_of.emplace_back(kind.is_null() ? std::nullopt
                                                : std::optional{kind.index(recorded.dice.size())});
  }
}

json_object event_json(const race::event& event) {
  return std::visit([](const auto& happening) { return as_json(happening); }, event);
}

race::event read_event(const field& line, const race::rules& game, std::size_t seats) {
  const field kind = line["event"];
  const auto score = line.find("score");
  const std::uint32_t throws = score ? score->whole<std::uint32_t>(1) : 0;
  if (kind.text() == "began")
    return race::began{line["target"].whole(1, game.sides), line["thrower"].index(seats)};
  if (kind.text() == "threw")
    return race::threw{line["player"].index(seats), line["face"].whole(1, game.sides), throws};
  if (kind.text() != "won") kind.refuse("an event of the race");
  race::won end{line["winner"].index(seats), throws};
  if (const auto tied = line.find("tied")) end.tied = tied->wholes(0, seats, 0, static_cast<int>(seats) - 1);
  return end;
}

std::optional<replayed> ending_of(const race::event& event) {
  return std::holds_alternative<race::won>(event) ? std::optional{replayed::finished} : std::nullopt;
}

} // namespace dicegame::formats
