#include "live/views.hpp"

#include "formats/transformed.hpp"

#include <dicegame/version.hpp>

namespace dicegame::live {
namespace {

using formats::transformed;

std::int64_t milliseconds_to(clock::time_point due) {
  return std::max<std::int64_t>(
      0, std::chrono::duration_cast<std::chrono::milliseconds>(due - clock::now()).count());
}

json standings_json(const standings& scores) {
  const auto row_json = [](const standings::row& row) {
    return json_object{}
        .add("name", row.name)
        .add("rank", row.rank)
        .add("figure", row.figure)
        .add("forfeits", row.forfeits);
  };
  return json_object{}
      .add("heading", scores.heading)
      .add("rows", transformed(scores.rows, row_json))
      .add("verdict", scores.verdict)
      .add("remark", scores.remark)
      .add("is_cut_short", scores.is_cut_short);
}

json room_json(const room& here) {
  constexpr std::array phase_names{"lobby", "playing", "ended", "closed"};
  return json_object{}
      .add("phase", phase_names[static_cast<std::size_t>(here.now)])
      .add("title", here.invited.title)
      .add("rules", here.invited.rules)
      .add("seats", here.invited.seats.size())
      .add("is_resuming", here.is_resuming)
      .add_if(here.now == phase::lobby, "guests", transformed(here.guests, &guest::name))
      .add("round", here.round)
      .add("rounds", here.rounds)
      .add("standings", standings_json(here.scores))
      .add("offers_rematch", here.invited.offers_rematch);
}

/// As a replay has it. A turn game draws its own board, so its options stay here.
json game_json(const table& at, int viewer) {
  const match& game = *at.game;
  const auto own = at.boards.find(viewer);
  const board_view& board = own != at.boards.end() ? own->second : at.boards.at(no_seat);
  return json_object{}
      .add("kind", facts_of(game.rules).kind)
      .add("rules", std::holds_alternative<turns::rules>(game.rules) ? value{} : describe_game(game.rules))
      .add("players",
           transformed(game.players, [](const player& each) { return json_object{}.add("name", each.name); }))
      .add("steps", board.steps())
      .add_if(viewer != no_seat, "you", viewer);
}

json clocks_json(const table& at) {
  std::vector<json> clocks;
  for (const auto& [player, seated] : at.guests)
    if (const std::shared_ptr<const guest> asked = seated.lock(); asked->at.get() == &at && asked->question)
      clocks.push_back(
          json_object{}.add("name", asked->name).add("ms", milliseconds_to(asked->question->due)));
  return clocks;
}

json_object table_summary(const table& at) {
  return json_object{}
      .add("id", at.game->id)
      .add("names", at.game->names())
      .add("games", at.game->games)
      .add("games_done", at.games_done)
      .add("verdict", at.verdict);
}

json table_json(const table& at, int viewer) {
  json_object shown = table_summary(at);
  if (at.boards.empty()) return shown;
  return shown.add("game_number", at.game_number)
      .add("game", game_json(at, viewer))
      .add("clocks", clocks_json(at));
}

json choice_json(const open_question& asked, guest_kind reader) {
  const auto option_json = [](const formats::choice::option& each) {
    return json_object{}.add("name", each.name).add_if(!each.hint.empty(), "hint", each.hint);
  };
  const auto& [first, again, in_full] = asked.choice->at_terminal;
  return json_object{}
      .add("number", asked.number)
      .add("options", transformed(asked.choice->options, option_json))
      .add("remark", asked.choice->remark)
      .add("ms", milliseconds_to(asked.due))
      .add_if(reader == guest_kind::terminal, "prompts", std::vector{first, again, in_full});
}

json guest_json(const std::shared_ptr<guest>& listed) {
  return json_object{}
      .add("name", listed->name)
      .add("is_bot", !is_human(listed->kind))
      .add("is_here", listed->is_here())
      .add("presence", name_of(listed->is))
      .add("wants_rematch", listed->wants_rematch);
}

} // namespace

json_object invitation_json(const room& here) {
  return json_object{}
      .add("version", DICEGAME_VERSION)
      .add("title", here.invited.title)
      .add("rules", here.invited.rules)
      .add("is_open", here.takes_newcomers() && !here.awaits_no_one())
      .add("seats_at_table", here.invited.seats_at_table)
      .add("sample_seat", here.invited.sample_seat);
}

stamp last_news_for(const room& here, const guest& reader) {
  const bool sees_table = reader.at && is_human(reader.kind);
  return std::max({here.changed, reader.changed, sees_table ? reader.at->changed : 0,
                   reader.question ? reader.question->number : 0});
}

std::string view_of(const room& here, const guest& reader, stamp seen) {
  json_object view;
  view.add("stamp", here.latest)
      .add("name", reader.name)
      .add("forfeits", reader.forfeits)
      .add("wants_rematch", reader.wants_rematch)
      .add("is_idle", reader.is_idle())
      .add("lines", reader.log.after(seen));
  if (here.changed > seen) view.add("room", room_json(here));
  if (reader.at && reader.kind == guest_kind::browser)
    view.add("table", table_json(*reader.at, reader.player));
  if (reader.question && reader.question->choice)
    view.add("choice", choice_json(*reader.question, reader.kind));
  if (is_human(reader.kind)) return view.line();
  const auto unseen = std::ranges::upper_bound(reader.letters, seen, {}, &actors::letter::number);
  const actors::wire::frame letters = actors::wire::pack(std::vector(unseen, reader.letters.end()));
  return view.line().append(letters.begin(), letters.end());
}

std::string view_of_host(const room& here, std::optional<std::uint64_t> watched) {
  json_object view;
  view.add("stamp", here.latest)
      .add("room", room_json(here))
      .add("link", here.invited.link())
      .add("code", here.invited.code)
      .add("problem", here.problem)
      .add("guests", transformed(here.guests, guest_json))
      .add("tables", transformed(here.tables, [](const auto& each) { return table_summary(*each); }));
  if (here.now == phase::lobby) view.add("qr", here.invited.qr_code);
  if (here.tables.empty()) return view.line();
  const auto found = std::ranges::find(here.tables, watched, [](const auto& each) { return each->game->id; });
  const table& at = found != here.tables.end() ? **found : *here.tables.front();
  return view.add("table", table_json(at, no_seat)).add("lines", at.log.after(0)).line();
}

} // namespace dicegame::live
