#include "formats/stored/game.hpp"

#include "formats/bot_lines.hpp"
#include "formats/figures.hpp"
#include "games/catalogue.hpp"

namespace dicegame::formats {
namespace {

aim read_aim(const field& name) {
  for (const aim each : {aim::to_win, aim::most_points, aim::fewest_turns, aim::most_payoff})
    if (name.text() == name_of(each)) return each;
  name.refuse("what a player alone aims at");
}

team_sheet read_teams(const field& lists, std::size_t seats) {
  std::vector<int> labels(seats, team_list::no_team);
  for (int label = 0; const field& team : lists.items(1, seats)) {
    for (const field& seat : team.items(1, seats)) labels[seat.index(seats)] = label;
    ++label;
  }
  return team_sheet{labels};
}

} // namespace

json_object& add_game(json_object& entry, const game_rules& rules) {
  const game_facts& facts = facts_of(rules);
  const std::optional<fingerprint> code = facts.origin.contents;
  return entry.add("game", describe_game(rules))
      .add_if(std::holds_alternative<turns::rules>(rules), "rules",
              json_object{}
                  .add("alone", name_of(facts.alone))
                  .add("points", facts.scores_points)
                  .add_if(facts.has_payoffs, "payoffs", true)
                  .add_if(facts.has_secrets, "secrets", true)
                  .add_if(teams_of(rules).has_partners(), "teams", teams_of(rules).lists())
                  .add_if(code.has_value(), "code", to_hex(code.value_or(0))));
}

json forfeit_json(const match& game, const forfeit& cause, const std::string& command) {
  const std::string labelled = labelled_question(game.rules, cause.question);
  return json_object{}
      .add("player", game.players[cause.player].name)
      .add("cause", cause.cause)
      .add("question", cause.question)
      .add_if(labelled != cause.question, "labelled_question", labelled)
      .add("stderr", cause.standard_error)
      .add("replay", replay_command(command, game))
      .add_if(cause.replay_game.has_value(), "game", cause.replay_game)
      .add_if(cause.replay_game.has_value(), "replay_game", game_replay_command(command, game, cause));
}

player read_player(const field& entry) {
  auto plays = std::make_shared<player_settings>(player_settings{.strategy = entry.text_at("strategy")});
  plays->custom = plays->strategy == "program"; // so no two are taken to play alike
  if (const auto options = entry.find("options")) plays->options = options->content();
  if (plays->options.as<value::table>() == nullptr) entry["options"].refuse("an object");
  plays->node = entry.text_at("node");
  if (const auto pace = entry.find("pace"))
    plays->pace = pace->real(limits::fastest_pace, limits::slowest_pace);
  const field name = entry["name"];
  constexpr std::size_t bytes_of_a_character = 4; // at most, and as many for a byte that is spelled out
  if (name.text().size() > bytes_of_a_character * limits::name_length) name.refuse("a shorter name");
  return {name.text(), std::move(plays)};
}

seating read_seating(const field& name) {
  return name.one_of<seating>(seating_names, R"("fixed", "rotate" or "mirror")");
}

game_rules read_game(const field& entry) {
  static const catalogue built_in;
  const field kind = entry["game"]["kind"];
  if (const auto stored = entry.find("rules")) {
    game_facts facts = turns::facts_named(kind.text());
    facts.alone = read_aim((*stored)["alone"]);
    facts.scores_points = (*stored)["points"].flag();
    facts.has_payoffs = stored->flag_at("payoffs");
    facts.has_secrets = stored->flag_at("secrets");
    facts.origin.contents = from_hex(stored->text_at("code"));
    turns::rules game{.facts = std::make_shared<const game_facts>(std::move(facts)),
                      .options = entry["game"].content()};
    for (const char* key : {"kind", "max_decisions"}) game.options.erase(key);
    if (const value* const history = game.options.find("from");
        history != nullptr && history->as<value::table>() != nullptr) {
      game.from = std::make_shared<const value>(*history);
      game.options.erase("from");
    }
    if (const auto teams = stored->find("teams"))
      game.teams = read_teams(*teams, entry["players"].items(1, limits::turn_game_seats).size());
    if (const auto most = entry["game"].find("max_decisions"))
      game.max_decisions = most->whole<std::int64_t>(1, limits::turn_game_steps);
    return game;
  }
  const game_rules* const found = built_in.find_game(kind.text());
  if (found == nullptr || std::holds_alternative<turns::rules>(*found))
    kind.refuse("a game that this dicegame knows");
  return *found;
}

} // namespace dicegame::formats
