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

} // namespace dicegame::formats
