#include "formats/headline.hpp"

#include "base/text.hpp"
#include "games/turns/history.hpp"

namespace dicegame::formats {
namespace {

std::string headline_of(const race::rules& game) {
  return "The race with " + grouped(game.sides) + "-sided dice" +
         (game.first_by == race::order::arrival ? ", in order of arrival" : "");
}

std::string headline_of(const pig::rules& game) {
  std::string text = "Pig to " + grouped(game.goal);
  if (game.sides == 0) text += game.variant.empty() ? ", house rules" : ", " + game.variant;
  if (game.sides != 0 && game.sides != 6) text += ", " + std::to_string(game.sides) + " sides";
  if (game.final_round) text += ", with a final round";
  if (!game.head_start.empty()) text += ", head start " + to_toml(game.head_start);
  return text;
}

// Options that are off, or are lists, are left out.
std::string headline_of(const turns::rules& game) {
  std::string text = game.facts->title;
  for (const auto& [key, content, where] : *game.options.as<value::table>()) {
    const std::string setting =
        content.as<std::string>() != nullptr ? *content.as<std::string>() : to_toml(content);
    if (content.as<value::list>() == nullptr && setting != "0" && setting != "false")
      text += ", " + key + (setting == "true" ? "" : " " + setting);
  }
  if (game.from) text += ", from step " + grouped(turns::steps_before(game));
  return text;
}

} // namespace

std::string headline(const game_rules& rules) {
  return std::visit([](const auto& game) { return headline_of(game); }, rules);
}

} // namespace dicegame::formats
