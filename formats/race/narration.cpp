#include "base/text.hpp"
#include "formats/race/formats.hpp"
#include "formats/transformed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// Without full stops.
std::vector<std::string> sentences_on(const race::won& end, const narrator& voice) {
  const std::string winner = printable(voice.names[end.winner]);
  const auto tied = transformed(end.tied, [&](int player) { return printable(voice.names[player]); });
  std::vector<std::string> sentences;
  if (!tied.empty())
    sentences.push_back(fmt::format("{} tied on {}; {} got there first", listed(tied), end.score, winner));
  sentences.push_back(fmt::format("{} won with a score of {}", winner, end.score));
  return sentences;
}

std::string told(const race::won& end, const narrator& voice) {
  return fmt::format("{}\nThanks for playing!\n", fmt::join(sentences_on(end, voice), "\n"));
}

} // namespace

std::string verdict_of(const race::event& last, const narrator& voice) {
  return fmt::format("{}.", fmt::join(sentences_on(std::get<race::won>(last), voice), ". "));
}

std::string narrate(const race::event& event, const narrator& voice) {
  return std::visit([&](const auto& happening) { return told(happening, voice); }, event);
}

} // namespace dicegame::formats
