#include "base/text.hpp"
#include "formats/race/formats.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

std::string told(const race::began& opening, const narrator& voice) {
  const std::size_t players = voice.names.size();
  return fmt::format("Welcome to the game\nThere {} with a {}-sided die\nWinning number is {}\n",
                     players == 1 ? "is 1 player," : fmt::format("are {} players, each", players),
                     std::get<race::rules>(voice.rules).sides, opening.target);
}

std::string told(const race::threw& thrown, const narrator& voice) {
  const std::string name = printable(voice.names[thrown.player]);
  if (thrown.final_score == 0) return fmt::format("{} threw a {}\n", name, thrown.face);
  return fmt::format("{} threw a {}: the winning number! Their score is {}\n", name, thrown.face,
                     thrown.final_score);
}

std::string told(const race::won& end, const narrator& voice) {
  const std::string winner = printable(voice.names[end.winner]);
  std::vector<std::string> tied;
  tied.reserve(end.tied.size());
  for (const int player : end.tied) tied.push_back(printable(voice.names[player]));
  const std::string tie =
      tied.empty() ? "" : fmt::format("{} tied on {}; {} got there first\n", listed(tied), end.score, winner);
  return fmt::format("{}{} won with a score of {}\nThanks for playing!\n", tie, winner, end.score);
}

} // namespace

std::string narrate(const race::event& event, const narrator& voice) {
  return std::visit([&](const auto& happening) { return told(happening, voice); }, event);
}

} // namespace dicegame::formats
