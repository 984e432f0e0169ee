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
  constexpr std::uint64_t first_few = 1'000; // are checked more closely, since a short match has no more
  constexpr std::uint64_t close_interval = 3;
  lane_list lanes;
  for (std::uint32_t lane = 0; lane < games.size; ++lane, ++seen_)
    if (seen_ % (seen_ < first_few ? close_interval : limits::spot_check_interval) == 0)
      lanes.push_back(lane);
  if (lanes.empty()) return;

  // Backwards and in other games, so that neither a count of questions nor the game's number passes for
  // purity.
  std::ranges::reverse(lanes);
  const auto again = std::make_shared<pig::positions>(games.only(lanes));
  for (std::uint64_t& game : again->game) ++game;
  const std::vector<double> second = ask(again);
  for (std::size_t i = 0; i < lanes.size(); ++i)
    if (second[i] != answers[lanes[i]])
      throw foul{
          fmt::format("is declared pure, but changed its answer to the same position from {} to {}; make it "
                      "depend on the scores and turn total alone, or do not declare it pure",
                      spoken_answer(answers[lanes[i]]), spoken_answer(second[i])),
          pig_question(seat, games, lanes[i])};
}

} // namespace dicegame::actors
