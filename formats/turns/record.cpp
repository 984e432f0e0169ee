#include "base/text.hpp"
#include "formats/transformed.hpp"
#include "formats/turns/formats.hpp"

namespace dicegame::formats {
namespace {

using turn_event = turns::event::kind;

constexpr std::array turn_event_names{"began", "turn", "threw", "moved", "quit", "ended", "unfinished"};

/// The items of a list that is left out when it is empty.
std::vector<field> items_at(const field& line, const char* key, std::size_t most) {
  const auto list = line.find(key);
  return list ? list->items(0, most) : std::vector<field>{};
}

/// An older record has its board only as text, so each line of that is one cell.
std::optional<turns::board> read_drawing(const field& line, std::size_t seats) {
  if (const auto stored = line.find("drawing")) {
    turns::board drawn = read_board(*stored, seats);
    return drawn.paragraphs.empty() ? std::nullopt : std::optional{std::move(drawn)};
  }
  turns::board::paragraph lines;
  for (std::string_view rest = line["board"].text(); !rest.empty();)
    lines.emplace_back(1, turns::board::cell{turns::board::part{std::string{take_line(rest)}}});
  return turns::board{{lines}};
}

/// In a stored prompt, the lines of the board come first, and each is blank or indented by four spaces.
std::optional<turns::dialogue> read_dialogue(const field& line) {
  const std::string prompt = line.text_at("prompt");
  if (prompt.empty()) return std::nullopt;
  std::string_view question = prompt;
  while (question.starts_with('\n') || question.starts_with("    ")) take_line(question);
  turns::dialogue said{prompt.substr(0, prompt.size() - question.size()), std::string{question},
                       line.text_at("full_prompt")};
  for (const field& typed : items_at(line, "typed", limits::typed_lines_kept))
    said.typed.push_back(typed.text());
  return said;
}

} // namespace

void add_to_header(json_object& /*header*/, const turns::rules& /*game*/,
                   const std::vector<player>& /*players*/) {}

void read_from_header(const field& header, turns::rules& /*game*/, recorded_game& recorded) {
  const std::size_t seats = recorded.game.players.size();
  if (seats > limits::turn_game_seats) header["players"].refuse("no more players than a turn game can seat");
}

json_object event_json(const turns::event& event) {
  const turns::dialogue said = event.human.value_or(turns::dialogue{});
  const auto scores = transformed(event.scores, [](const turns::scored& each) {
    return json_object{}.add("player", each.player).add("points", each.points).add("label", each.label);
  });
  return json_object{}
      .add("event", turn_event_names[static_cast<std::size_t>(event.what)])
      .add("player", event.player)
      .add("turn", event.turn)
      .add_if(!event.dice.empty(), "dice", event.dice)
      .add_if(!event.remarks.empty(), "remarks", event.remarks)
      .add_if(!event.move.empty(), "move", event.move)
      .add_if(event.is_forced, "forced", true)
      .add_if(event.is_secret, "secret", true)
      .add_if(!scores.empty(), "scored", scores)
      .add_if(event.what == turn_event::ended, "winners", event.winners)
      .add_if(event.is_won_by_one_team, "one_team", true)
      .add_if(!event.payoffs.empty(), "payoffs", event.payoffs)
      .add("state", event.after.fields)
      .add_if(!event.after.points.empty(), "points", event.after.points)
      .add("board", board_text(paragraphs_of(event.after)))
      .add("drawing", board_json(event.after.drawn.value_or(turns::board{})))
      .add_if(event.after.next_player.has_value(), "next", event.after.next_player)
      .add_if(event.human.has_value(), "prompt", said.position + said.question)
      .add_if(said.typed.size() > 1 && !said.full_question.empty(), "full_prompt", said.full_question)
      .add_if(!said.typed.empty(), "typed", said.typed);
}

turns::event read_event(const field& line, const turns::rules& /*game*/, std::size_t seats) {
  constexpr int lowest = std::numeric_limits<int>::lowest();
  turns::event read{.what = line["event"].one_of<turn_event>(turn_event_names, "an event of a turn game"),
                    .player = line["player"].index(seats),
                    .turn = line["turn"].whole<std::uint32_t>(),
                    .move = line.text_at("move"),
                    .is_forced = line.flag_at("forced"),
                    .is_secret = line.flag_at("secret"),
                    .is_won_by_one_team = line.flag_at("one_team"),
                    .after = {.fields = line["state"].content(),
                              .drawn = read_drawing(line, seats),
                              .recorded_text = line["board"].text()},
                    .human = read_dialogue(line)};
  if (read.after.fields.as<value::table>() == nullptr) line["state"].refuse("an object");
  if (const auto next = line.find("next")) read.after.next_player = next->index(seats);
  for (const field& die : items_at(line, "dice", limits::dice_in_step)) read.dice.push_back(die.text());
  for (const field& remark : items_at(line, "remarks", limits::record_line_bytes))
    read.remarks.push_back(remark.text());
  for (const field& each : items_at(line, "scored", limits::record_line_bytes))
    read.scores.push_back({each["player"].index(seats), each["points"].whole(lowest), each["label"].text()});
  for (const field& winner : items_at(line, "winners", seats)) read.winners.push_back(winner.index(seats));
  for (const field& total : items_at(line, "points", seats)) read.after.points.push_back(total.whole(lowest));
  for (const field& paid : items_at(line, "payoffs", seats)) read.payoffs.push_back(paid.whole(lowest));
  return read;
}

std::optional<replayed> ending_of(const turns::event& event) {
  if (event.what == turn_event::ended) return replayed::finished;
  if (event.what == turn_event::quit) return replayed::quit;
  if (event.what == turn_event::unfinished) return replayed::unfinished;
  return std::nullopt;
}

} // namespace dicegame::formats
