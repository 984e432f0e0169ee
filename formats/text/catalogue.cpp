// What `dicegame list` prints.
#include "base/json.hpp"
#include "base/text.hpp"
#include "formats/text/screen.hpp"
#include "games/turns/learned/learning.hpp"

#include <fmt/format.h>

#include <cmath>

namespace dicegame::formats {
namespace {

std::string bound_text(double bound) {
  const bool is_count = bound >= 0 && bound <= std::numeric_limits<int>::max() && bound == std::floor(bound);
  return is_count ? grouped(static_cast<std::uint64_t>(bound)) : fmt::to_string(bound);
}

std::string range_of(const detail::option& option) {
  if (!option.choices.empty()) return " (" + listed(option.choices, "or") + ')';
  const bool has_lowest = option.lowest > std::numeric_limits<int>::lowest();
  const bool has_highest = option.highest < std::numeric_limits<int>::max();
  const std::string lowest = bound_text(option.lowest);
  const std::string highest = bound_text(option.highest);
  if (has_lowest && has_highest) return fmt::format(" ({} to {})", lowest, highest);
  if (has_lowest) return fmt::format(" (at least {})", lowest);
  return has_highest ? fmt::format(" (at most {})", highest) : "";
}

void show_options(screen& page, const std::vector<detail::option>& options) {
  for (const detail::option& option : options) {
    const value preset = std::visit([](const auto& held) { return value(held); }, option.preset);
    page.paragraph(
        printable(fmt::format("{} = {}: {}{}", option.name, to_toml(preset), option.help, range_of(option))),
        ink::faint, 6);
  }
}

/// Every turn game has `learned` and `search`, if only so that it can say why it refuses them.
bool is_refused_by(const game_rules& game, const detail::strategy& strategy) {
  if (strategy.kind == detail::form::learned) return turns::why_not_learned(game).has_value();
  return strategy.kind == detail::form::search && !facts_of(game).can_search;
}

void show_strategy(screen& page, const detail::strategy& strategy, bool is_built_in) {
  page.paragraph(printable(strategy.name) + (is_built_in ? "" : " (custom)"), ink::bar, 2);
  page.paragraph(printable(strategy.summary), ink::plain, 6);
  show_options(page, strategy.options);
}

} // namespace

void write_catalogue(const catalogue& strategies, const terminal& shown_on, const sink& out) {
  screen page{shown_on, out};
  for (const game_rules& game : strategies.games()) {
    const game_facts& facts = facts_of(game);
    page.gap();
    page.paragraph(fmt::format("{}: {}", facts.kind, printable(facts.summary)), ink::strong);
    if (const auto* turn_game = std::get_if<turns::rules>(&game)) {
      page.paragraph(facts.seat_range(), ink::faint, 6);
      show_options(page, turn_game->code->options);
    }
    page.gap();
    for (const catalogue::entry& each : strategies.entries())
      if (each->game == facts.kind && !is_refused_by(game, *each))
        show_strategy(page, *each, strategies.is_built_in(*each));
  }
  page.gap();
  page.paragraph("In any game, `guest` is a seat for whoever joins `dicegame host`.");
}

std::string games_json(const catalogue& known) {
  std::vector<json> games;
  for (const game_rules& game : known.games()) {
    const game_facts& facts = facts_of(game);
    games.push_back(json_object{}
                        .add("kind", facts.kind)
                        .add("summary", facts.summary)
                        .add_if(facts.is_custom, "plugin", facts.origin.file.string()));
  }
  return json_object{}.add("games", games).line();
}

} // namespace dicegame::formats
