#include "live/rounds.hpp"

#include "config/match_maker.hpp"

#include <numeric>

namespace dicegame::live {
namespace {

/// The circle method of round robins: pairs with the same sum, modulo an odd number, share no player. Among
/// an even number, the last player meets the one who would otherwise rest.
std::size_t circle_round(std::vector<std::size_t> seated, std::size_t entrants) {
  const std::size_t circle = entrants - (entrants + 1) % 2;
  if (seated.back() == circle) seated.back() = seated.front();
  return std::accumulate(seated.begin(), seated.end(), std::size_t{0}) % circle;
}

} // namespace

// Each match goes into the first round in which all its players are free.
std::vector<round_of_matches> rounds_of(const plan& planned, std::size_t seats_at_table) {
  const std::size_t entrants = planned.entrants;
  const auto seated_in = [&](std::uint64_t id) {
    return config::combination_at(id, entrants, seats_at_table);
  };

  std::vector<std::pair<std::size_t, std::uint64_t>> order;
  order.reserve(planned.matches);
  for (std::uint64_t id = 0; id < planned.matches; ++id)
    order.emplace_back(circle_round(seated_in(id), entrants), id);
  std::ranges::sort(order);

  std::vector<round_of_matches> rounds;
  std::vector<std::vector<bool>> is_busy; // by round and entrant
  for (const auto& [key, id] : order) {
    const std::vector<std::size_t> seated = seated_in(id);
    const auto has_room = [&](const std::vector<bool>& busy) {
      return std::ranges::none_of(seated, [&](std::size_t entrant) { return busy[entrant]; });
    };
    const std::size_t round = std::ranges::find_if(is_busy, has_room) - is_busy.begin();
    if (round == rounds.size()) {
      rounds.emplace_back();
      is_busy.emplace_back(entrants);
    }
    rounds[round].push_back(id);
    for (const std::size_t entrant : seated) is_busy[round][entrant] = true;
  }
  return rounds;
}

} // namespace dicegame::live
