#include "formats/bot_lines.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::formats {

std::string greeting(const match& game, const player_settings& plays, std::uint64_t key) {
  value keys = describe_game(game.rules);
  if (const auto* const rules = std::get_if<turns::rules>(&game.rules); rules != nullptr && rules->from)
    keys.erase("from"); // which would give the dice away
  return json_object{}
      .add("protocol", "dicegame-bot/1")
      .add("game", keys)
      .add("seats", game.players.size())
      .add_if(teams_of(game.rules).has_partners(), "teams", teams_of(game.rules).lists())
      .add("options", plays.options)
      .add("seed", key % limits::picked_seed)
      .line();
}

std::string labelled_question(const game_rules& rules, std::string_view question) {
  const std::vector<std::string>& labels = facts_of(rules).question_labels;
  std::vector<std::string> parts = split(question, ' ');
  if (labels.empty() ||
      !std::ranges::all_of(parts, [](const auto& each) { return parse_count(each).has_value(); }))
    return std::string{question};
  for (std::size_t i = 0; i < std::min(parts.size(), labels.size()); ++i) parts[i].insert(0, labels[i] + ' ');
  return fmt::format("{} ({})", question, fmt::join(parts, ", "));
}

void blame_endless_line() {
  throw foul{fmt::format("wrote over {} bytes and did not end its line; end each answer with a newline",
                         grouped(limits::answer_bytes))};
}

std::optional<std::string> line_reader::take(std::string_view part, bool ends_line) {
  if (line_.size() + part.size() > limits::answer_bytes) blame_endless_line();
  line_ += part;
  return ends_line ? std::optional{std::exchange(line_, {})} : std::nullopt;
}

} // namespace dicegame::formats
