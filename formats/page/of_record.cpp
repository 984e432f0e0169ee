#include "base/text.hpp"
#include "formats/each_game.hpp"
#include "formats/headline.hpp"
#include "formats/page/data.hpp"
#include "formats/page/steps.hpp"
#include "formats/text/result.hpp"
#include "formats/transformed.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::formats {
namespace {

/// As much of a record as a page can hold: its start, and how it ended.
struct excerpt {
  recorded_game recorded;
  std::vector<game_event> events;
  std::optional<game_event> last_event;
  std::uint64_t all_events = 0;
  std::vector<json> messages;
  std::uint64_t all_messages = 0;
  std::optional<dicegame::forfeit> forfeit;
  replayed ending = replayed::finished;
};

excerpt read_excerpt(std::string_view stored, const std::string& file_name, const record_checker& checker) {
  excerpt kept;
  const auto on_event = [&](const game_event& event) {
    if (++kept.all_events <= limits::report_steps) kept.events.push_back(event);
    kept.last_event = event;
  };
  const auto on_message = [&](const traced_message& message) {
    if (++kept.all_messages <= limits::report_messages)
      kept.messages.push_back(json::verbatim(record_line(message)));
  };
  kept.ending = read_record(stored, file_name, checker,
                            {.on_header = [&](const recorded_game& header) { kept.recorded = header; },
                             .on_event = on_event,
                             .on_message = on_message,
                             .on_forfeit = [&](const forfeit& cause) { kept.forfeit = cause; }});
  return kept;
}

void add_forecast(json_object& page, std::vector<json_object>& steps, const excerpt& kept,
                  const forecaster& find_forecast) {
  try {
    const std::optional<forecast> chances = find_forecast(kept.recorded, kept.events);
    if (!chances) return;
    const bool is_undecided = kept.ending == replayed::quit || kept.ending == replayed::unfinished;
    const bool ends_undecided = is_undecided && kept.events.size() == kept.all_events;
    for (std::size_t i = 0; i < steps.size() - (ends_undecided ? 1 : 0); ++i) {
      const auto [chance, before_dice] = chances->steps[i];
      steps[i]
          .add_if(chance.has_value(), "win_chance", chance)
          .add_if(before_dice.has_value(), "chance_before_dice", before_dice);
    }
    page.add("win_chance_basis", chances->basis);
  } catch (const bad_input& reason) {
    page.add("no_win_chance", reason.what());
  }
}

void add_steps(json_object& page, const excerpt& kept, const forecaster& find_forecast) {
  const match& game = kept.recorded.game;
  const narrator voice{.rules = game.rules, .names = game.names(), .draws_boards = false};
  step_writer writer{game, kept.recorded.first_player()};
  std::vector<json_object> steps;
  if (std::holds_alternative<pig::rules>(game.rules)) // which has no event for its beginning
    steps.push_back(writer.opening().add("text", headline(game.rules)));
  for (const game_event& each : kept.events) {
    const std::string text = voice.tell(each);
    const std::string summary = voice.summarise(each);
    steps.push_back(writer.after(each).add("text", text).add_if(summary != text, "summary", summary));
  }
  add_forecast(page, steps, kept, find_forecast);

  const auto remark = [&](const std::string& text) {
    steps.emplace_back().add("text", text).add("is_remark", true);
  };
  if (kept.all_events > kept.events.size() + 1)
    remark(fmt::format("[{} left out, and the scores stop here; `dicegame replay` tells the whole game]",
                       counted(kept.all_events - kept.events.size() - 1, "step")));
  if (kept.all_events > kept.events.size()) remark(voice.tell(*kept.last_event));
  if (kept.forfeit) remark(describe_forfeit(game, *kept.forfeit, ""));
  page.add("steps", steps);
}

void add_ending(json_object& page, const excerpt& kept) {
  const match& game = kept.recorded.game;
  const std::string verdict = kept.forfeit ? forfeit_verdict(game, *kept.forfeit)
                                           : narrator{game.rules, game.names()}.verdict(*kept.last_event);
  if (kept.ending == replayed::finished) {
    std::visit([&](const auto& last) { add_winner(page, last); }, *kept.last_event);
    if (const auto* const last = std::get_if<race::event>(&*kept.last_event))
      add_tie_times(page, *last, kept.recorded);
    page.add("verdict", verdict);
    return;
  }
  const char* const kind = kept.forfeit ? "forfeit" : kept.ending == replayed::quit ? "quit" : "unfinished";
  page.add("ending", json_object{}.add("kind", kind).add("text", verdict));
}

/// Where a player's moves are made, or nothing if that is beside the referee. A record's `node` does not tell
/// of a program or a guest.
std::string process_deciding(const player& seated) {
  const player_settings& plays = *seated.plays;
  if (plays.strategy == "guest") return "the device of " + seated.name;
  if (plays.strategy != "program") return plays.node;
  return "the program of " + seated.name + (plays.node.empty() ? "" : ", from " + plays.node);
}

json game_json(const excerpt& kept, const forecaster& find_forecast) {
  const match& game = kept.recorded.game;
  value rules = describe_game(game.rules);
  rules.erase("kind");
  const auto players = transformed(game.players, [](const player& seated) {
    return json_object{}
        .add("name", seated.name)
        .add("strategy", strategy_text(*seated.plays))
        .add("node", seated.plays->node)
        .add("process", process_deciding(seated));
  });

  json_object page;
  page.add("kind", facts_of(game.rules).kind).add("rules", rules).add("players", players);
  add_steps(page, kept, find_forecast);
  add_ending(page, kept);
  return page.add("messages", kept.messages)
      .add("messages_left_out", kept.all_messages - kept.messages.size());
}

std::string command_for(const recorded_game& recorded) {
  std::string command = fmt::format("dicegame run {}", saved_scenario);
  if (recorded.matches > 1) command += fmt::format(" --match {}", recorded.game.id);
  if (recorded.game.games > 1 || recorded.number > 0)
    command += fmt::format(" --game-number {}", recorded.number);
  return command;
}

} // namespace

report_data data_of_record(const report_content& content) {
  const excerpt kept = read_excerpt(content.stored, content.file_name, content.checker);
  return {json_object{}
              .add("title", kept.recorded.title)
              .add("scenario", kept.recorded.scenario)
              .add("seed", std::to_string(kept.recorded.seed))
              .add("facts", facts_json(facts_of(kept.recorded.game.rules)))
              .add("game", game_json(kept, content.find_forecast)),
          command_for(kept.recorded)};
}

} // namespace dicegame::formats
