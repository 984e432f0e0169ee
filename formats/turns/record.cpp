#include "base/text.hpp"
#include "formats/turns/formats.hpp"
#include "games/turns/rules_watch.hpp"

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
  scores.reserve(event.scores.size());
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

struct turn_rerun::table {
  table(const turns::rules& code, const recorded_game& recorded)
      : game(recorded.game), number(recorded.number), rules(turns::seated(code, game.players.size())) {}

  /// Makes what comes next by the rules the first of `expected`. Any choice on the way is that of `recorded`.
  void play_up_to(const turns::event& recorded) {
    if (!batch) batch.emplace(game, rules, 1, watch.progress, &story).start({number, 1});
    while (expected.empty()) {
      for (std::size_t player = 0; player < rules.seats; ++player)
        if (batch->questions(player) != nullptr && batch->questions(player)->size > 0)
          answer(player, recorded);
      if (expected.empty()) batch->advance(chosen);
    }
  }

  void answer(std::size_t player, const turns::event& recorded) {
    if (recorded.what == turn_event::quit) return story.quit();
    const std::vector<std::string> moves = rules.names(rules.moves(*batch->questions(player), 0));
    const auto made = std::ranges::find(moves, recorded.move);
    if (made == moves.end())
      throw bad_input{"the record has been edited or damaged: a move comes next, so " +
                      suggestion("", moves)};
    chosen[player] = {static_cast<detail::move_index>(made - moves.begin())};
  }

  match game;
  std::uint64_t number;
  turns::table_rules rules;
  turns::rules_watch watch;
  std::deque<turns::event> expected;
  turns::storyteller story{rules, watch.progress, game.names(),
                           [this](const turns::event& next) { expected.push_back(next); }};
  std::optional<turns::batch> batch;
  std::vector<turns::answers> chosen{rules.seats};
};

turn_rerun::turn_rerun(const turns::rules& game, const recorded_game& recorded)
    : seats_(recorded.game.players.size()),
      table_(game.code != nullptr ? std::make_shared<table>(game, recorded) : nullptr) {}

turns::event turn_rerun::check(const field& line) {
  turns::event recorded = read_turn_event(line, seats_);
  if (recorded.what == turn_event::ended) ending_ = replayed::finished;
  if (recorded.what == turn_event::quit) ending_ = replayed::quit;
  if (recorded.what == turn_event::unfinished) ending_ = replayed::unfinished;
  if (table_ == nullptr) return recorded;

  try {
    turns::run_watched(table_->rules, table_->watch, [at = table_, recorded] { at->play_up_to(recorded); });
  } catch (const bad_input&) {
    throw;
  } catch (const run_failure&) {
    throw;
  } catch (...) {
    throw bad_input{"the game's rules fail here: " + printable(what_was_thrown())};
  }
  turns::event expected = std::move(table_->expected.front());
  table_->expected.pop_front();
  // Words and drawings are no part of the rules, so a later version may have better ones.
  const auto bare = [&](turns::event event) {
    event.board = event.prompt = {};
    event.remarks = event.typed = {};
    return event_json(read_turn_event(field::parse(event_json(event).line()), seats_)).members();
  };
  if (bare(recorded) != bare(expected))
    throw bad_input{fmt::format("the record has been edited or damaged, or the rules have changed: here they "
                                "and the seed give {{{}}}",
                                bare(expected))};
  recorded.state = std::move(expected.state);
  return recorded;
}

} // namespace dicegame::formats
