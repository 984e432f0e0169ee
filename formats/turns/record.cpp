#include "base/text.hpp"
#include "formats/turns/formats.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::formats {
namespace {

using turn_event = turns::event::kind;

constexpr std::array turn_event_names{"began", "turn", "threw", "moved", "quit", "ended", "unfinished"};

/// Of a member that is left out when it is empty.
std::vector<field> items_at(const field& line, const char* key, std::size_t most) {
  const auto list = line.find(key);
  return list ? list->items(0, most) : std::vector<field>{};
}

turns::event read_turn_event(const field& line, std::size_t seats) {
  constexpr int lowest = std::numeric_limits<int>::lowest();
  const auto* const name = std::find(turn_event_names.begin(), turn_event_names.end(), line["event"].text());
  if (name == turn_event_names.end()) line["event"].refuse("an event of a turn game");
  turns::event read{.what = static_cast<turn_event>(name - turn_event_names.begin()),
                    .player = line["player"].index(seats),
                    .turn = line["turn"].whole<std::uint32_t>(),
                    .move = line.text_at("move"),
                    .is_forced = line.flag_at("forced"),
                    .fields = line["state"].content(),
                    .board = line["board"].text(),
                    .prompt = line.text_at("prompt")};
  if (read.fields.as<value::table>() == nullptr) line["state"].refuse("an object");
  for (const field& die : items_at(line, "dice", limits::dice_in_step)) read.dice.push_back(die.text());
  for (const field& remark : items_at(line, "remarks", limits::record_line_bytes))
    read.remarks.push_back(remark.text());
  for (const field& each : items_at(line, "scored", limits::record_line_bytes))
    read.scores.push_back({each["player"].index(seats), each["points"].whole(lowest), each["label"].text()});
  for (const field& winner : items_at(line, "winners", seats)) read.winners.push_back(winner.index(seats));
  for (const field& total : items_at(line, "points", seats)) read.points.push_back(total.whole(lowest));
  for (const field& typed : items_at(line, "typed", limits::typed_lines_kept))
    read.typed.push_back(typed.text());
  return read;
}

} // namespace

void add_to_header(json_object& /*header*/, const turns::rules& /*game*/,
                   const std::vector<player>& /*players*/) {}

void read_rules(turns::rules& /*game*/, const field& header, std::size_t seats) {
  if (seats > limits::turn_game_seats) header["players"].refuse("no more players than a turn game can seat");
}

json_object event_json(const turns::event& event) {
  std::vector<json> scores;
  for (const turns::scored& each : event.scores)
    scores.push_back(
        json_object{}.add("player", each.player).add("points", each.points).add("label", each.label));
  return json_object{}
      .add("event", turn_event_names[static_cast<std::size_t>(event.what)])
      .add("player", event.player)
      .add("turn", event.turn)
      .add_if(!event.dice.empty(), "dice", event.dice)
      .add_if(!event.remarks.empty(), "remarks", event.remarks)
      .add_if(!event.move.empty(), "move", event.move)
      .add_if(event.is_forced, "forced", true)
      .add_if(!scores.empty(), "scored", scores)
      .add_if(event.what == turn_event::ended, "winners", event.winners)
      .add("state", event.fields)
      .add_if(!event.points.empty(), "points", event.points)
      .add("board", event.board)
      .add_if(!event.prompt.empty(), "prompt", event.prompt)
      .add_if(!event.typed.empty(), "typed", event.typed);
}

turn_rerun::turn_rerun(const turns::rules& game, const recorded_game& recorded)
    : recorded_(recorded), rules_(turns::seated(game, recorded.game.players.size())),
      story_(rules_, progress_, recorded.game.names(),
             [this](const turns::event& next) { expected_.push_back(next); }),
      chosen_(rules_.seats) {}

turns::event turn_rerun::check(const field& line) {
  turns::event recorded = read_turn_event(line, rules_.seats);
  if (recorded.what == turn_event::ended) ending_ = replayed::finished;
  if (recorded.what == turn_event::quit) ending_ = replayed::quit;
  if (recorded.what == turn_event::unfinished) ending_ = replayed::unfinished;
  if (rules_.game == nullptr) return recorded;

  turns::event expected;
  try {
    expected = by_the_rules(recorded);
  } catch (const bad_input&) {
    throw;
  } catch (const std::exception& problem) {
    throw bad_input{"the game's rules fail here: " + printable(problem.what())};
  }
  // Words and drawings are no part of the rules, so a later version may have better ones.
  const auto bare = [&](turns::event event) {
    event.board = event.prompt = {};
    event.remarks = event.typed = {};
    return event_json(read_turn_event(field::parse(event_json(event).line()), rules_.seats)).members();
  };
  if (bare(recorded) != bare(expected))
    throw bad_input{fmt::format("the record has been edited or damaged, or the rules have changed: here they "
                                "and the seed give {{{}}}",
                                bare(expected))};
  recorded.state = std::move(expected.state);
  return recorded;
}

turns::event turn_rerun::by_the_rules(const turns::event& recorded) {
  if (!table_) table_.emplace(recorded_.game, rules_, 1, progress_, &story_).start({recorded_.number, 1});
  while (expected_.empty()) {
    for (std::size_t player = 0; player < rules_.seats; ++player)
      if (table_->questions(player) != nullptr && table_->questions(player)->size > 0)
        answer(player, recorded);
    if (expected_.empty()) table_->advance(chosen_);
  }
  turns::event next = std::move(expected_.front());
  expected_.pop_front();
  return next;
}

void turn_rerun::answer(std::size_t player, const turns::event& recorded) {
  if (recorded.what == turn_event::quit) return story_.quit();
  const std::vector<std::string> moves = rules_.names(rules_.moves(*table_->questions(player), 0));
  const auto made = std::ranges::find(moves, recorded.move);
  if (made == moves.end())
    throw bad_input{"the record has been edited or damaged: a move comes next, so " + suggestion("", moves)};
  chosen_[player] = {static_cast<detail::move_index>(made - moves.begin())};
}

} // namespace dicegame::formats
