#include "formats/bot_lines.hpp"

#include "base/text.hpp"
#include "formats/json.hpp"

#include <fmt/format.h>

namespace dicegame::formats {

std::string greeting(const match& game, const player_settings& plays, std::uint64_t key) {
  return json_object{}
      .add("protocol", "dicegame-bot/1")
      .add("game", describe_game(game.rules))
      .add("seats", game.players.size())
      .add("options", plays.options)
      .add("seed", key % limits::picked_seed)
      .line();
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
