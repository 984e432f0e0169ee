#include "formats/pig/formats.hpp"

namespace dicegame::formats {
namespace {

constexpr std::array effect_names{"score", "bust", "wipe"};

template <class Event>
json_object at_prompt(const char* kind, const Event& event) {
  return json_object{}
      .add("event", kind)
      .add("player", event.player)
      .add("score", event.score)
      .add("turn_total", event.turn_total)
      .add_if(!event.human.hint.empty(), "hint", event.human.hint)
      .add_if(!event.human.typed.empty(), "typed", event.human.typed);
}

json_object as_json(const pig::moved& move) {
  return move.held ? at_prompt("held", move) : at_prompt("rolled", move).add("outcome", move.outcome);
}

json_object as_json(const pig::quit& leaving) {
  return at_prompt("quit", leaving);
}

json_object as_json(const pig::ended& end) {
  return json_object{}
      .add("event", "ended")
      .add("winner", end.winner == ended_game::no_winner ? json{} : json(end.winner));
}

template <class Event>
Event read_prompt(const field& line, std::size_t seats) {
  Event event{line["player"].index(seats), line["score"].whole<int>(), line["turn_total"].whole<int>()};
  event.human.hint = line.text_at("hint");
  if (const auto typed = line.find("typed"))
    for (const field& each : typed->items(0, limits::typed_lines_kept + 1)) // and the answer
      event.human.typed.push_back(each.text());
  return event;
}

pig::outcome read_outcome(const field& entry) {
  const auto kind = entry["effect"].one_of<pig::effect>(effect_names, R"("score", "bust" or "wipe")");
  return {entry["label"].text(), entry["weight"].whole(0, limits::total_weight), kind,
          entry["points"].whole(0, kind == pig::effect::score ? limits::outcome_points : 0)};
}

pig::outcome_table read_outcomes(const field& list) {
  pig::outcome_table outcomes;
  for (const field& entry : list.items(1, limits::outcomes)) outcomes.push_back(read_outcome(entry));
  const auto scores = [](const pig::outcome& each) { return each.weight > 0 && each.points > 0; };
  if (total_weight(outcomes) > limits::total_weight || std::ranges::none_of(outcomes, scores))
    list.refuse("a way to score, and weights within the limit");
  return outcomes;
}

std::uint32_t read_humans(const field& list, std::size_t seats) {
  std::uint32_t humans = 0;
  for (const field& player : list.items(0, seats)) humans |= 1U << player.index(seats);
  return humans;
}

} // namespace

void add_to_header(json_object& header, const pig::rules& game, const std::vector<player>& players) {
  std::vector<json> outcomes;
  for (const pig::outcome& each : game.outcomes)
    outcomes.push_back(json_object{}
                           .add("label", each.label)
                           .add("weight", each.weight)
                           .add("effect", effect_names[static_cast<std::size_t>(each.kind)])
                           .add("points", each.points));
  std::vector<std::size_t> humans;
  for (std::size_t i = 0; i < players.size(); ++i)
    if (players[i].plays->is_human()) humans.push_back(i);
  header.add("outcomes", outcomes).add("humans", humans);
}

void read_from_header(const field& header, pig::rules& game, recorded_game& recorded) {
  const std::size_t seats = recorded.game.players.size();
  if (seats > limits::pig_players) header["players"].refuse("no more players than Pig can seat");
  const field keys = header["game"];
  game.goal = keys["goal"].whole(1, limits::pig_goal);
  game.outcomes = read_outcomes(header["outcomes"]);
  game.final_round = keys.flag_at("final_round");
  game.variant = keys.text_at("variant");
  if (const auto scores = keys.find("head_start"))
    game.head_start = scores->wholes(seats, seats, 0, game.goal - 1);
  if (const auto most = keys.find("max_decisions"))
    game.max_decisions = most->whole<std::int64_t>(1, limits::pig_decisions);
  if (const auto sides = keys.find("sides")) {
    game.sides = sides->whole(2, limits::pig_sides);
    game.bust = keys["bust"].wholes(0, limits::pig_sides, 1, game.sides);
  }
  recorded.humans = read_humans(header["humans"], seats);
}

json_object event_json(const pig::event& event) {
  return std::visit([](const auto& happening) { return as_json(happening); }, event);
}

pig::event read_event(const field& line, const pig::rules& game, std::size_t seats) {
  const field kind = line["event"];
  if (kind.text() == "quit") return read_prompt<pig::quit>(line, seats);
  if (kind.text() == "ended") {
    const auto winner = line.find("winner");
    return pig::ended{winner ? winner->index(seats) : ended_game::no_winner};
  }
  if (kind.text() != "held" && kind.text() != "rolled") kind.refuse("an event of Pig");
  auto move = read_prompt<pig::moved>(line, seats);
  move.held = kind.text() == "held";
  if (!move.held) move.outcome = line["outcome"].index(game.outcomes.size());
  return move;
}

std::optional<replayed> ending_of(const pig::event& event) {
  if (std::holds_alternative<pig::quit>(event)) return replayed::quit;
  const auto* const end = std::get_if<pig::ended>(&event);
  if (end == nullptr) return std::nullopt;
  return end->winner == ended_game::no_winner ? replayed::unfinished : replayed::finished;
}

} // namespace dicegame::formats
