#include "formats/narration.hpp"

#include "base/text.hpp"
#include "formats/each_game.hpp"

#include <fmt/format.h>

namespace dicegame::formats {

std::string narrator::tell(const game_event& event) const {
  return std::visit([this](const auto& of_its_game) { return narrate(of_its_game, *this); }, event);
}

std::string narrator::verdict(const game_event& last) const {
  return std::visit([this](const auto& of_its_game) { return verdict_of(of_its_game, *this); }, last);
}

std::string narrator::trace(const traced_message& message) const {
  const auto actor = [this](int number) {
    return number == traced_message::referee ? "referee" : printable(names[number]);
  };
  return fmt::format("{} -> {}: {}\n", actor(message.from), actor(message.to), printable(message.text));
}

} // namespace dicegame::formats
