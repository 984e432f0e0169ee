#include "actors/pig/policies.hpp"

#include "actors/pig/players.hpp"

#include <fmt/format.h>

namespace dicegame::actors {
namespace {

std::string spoken_answer(double hold_chance) {
  if (hold_chance == 0) return "roll";
  return hold_chance == 1 ? "hold" : fmt::format("hold with a chance of {}", hold_chance);
}

} // namespace

void spot_check::repeat_some(const seat_setup& seat, const pig::positions& games,
                             std::span<const double> answers, const asking& ask) {
  const std::vector<std::uint32_t> picked = spots_.pick(games.size);
  const lane_list lanes(picked.begin(), picked.end());
  if (lanes.empty()) return;
  const auto again = std::make_shared<pig::positions>(games.only(lanes));
  for (std::uint64_t& game : again->game) ++game; // so that the game's number does not pass for purity
  const std::vector<double> second = ask(again);
  for (std::size_t i = 0; i < lanes.size(); ++i)
    if (second[i] != answers[lanes[i]])
      throw changed_answer(spoken_answer(answers[lanes[i]]), spoken_answer(second[i]),
                           pig_question(seat, games, lanes[i]));
}

} // namespace dicegame::actors
