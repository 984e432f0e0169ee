#include "formats/stored/game.hpp"

#include "formats/figures.hpp"
#include "games/catalogue.hpp"

namespace dicegame::formats {
namespace {

aim read_aim(const field& name) {
  for (const aim each : {aim::to_win, aim::most_points, aim::fewest_turns})
    if (name.text() == name_of(each)) return each;
  name.refuse("what a player alone aims at");
}

} // namespace

json_object& add_game(json_object& entry, const game_rules& rules) {
  const game_facts& facts = facts_of(rules);
  const std::optional<fingerprint> code = facts.origin.contents;
  return entry.add("game", describe_game(rules))
      .add_if(facts.is_turn_game, "rules",
              json_object{}
                  .add("alone", name_of(facts.alone))
                  .add("points", facts.scores_points)
                  .add_if(code.has_value(), "code", to_hex(code.value_or(0))));
}

game_rules read_game(const field& entry) {
  static const catalogue built_in;
  const field kind = entry["game"]["kind"];
  if (const auto stored = entry.find("rules")) {
    game_facts facts = turns::facts_named(kind.text());
    facts.alone = read_aim((*stored)["alone"]);
    facts.scores_points = (*stored)["points"].flag();
    facts.origin.contents = from_hex(stored->text_at("code"));
    return turns::rules{std::make_shared<const game_facts>(std::move(facts))};
  }
  const game_rules* const found = built_in.find_game(kind.text());
  if (found == nullptr || facts_of(*found).is_turn_game) kind.refuse("a game that this dicegame knows");
  return *found;
}

} // namespace dicegame::formats
