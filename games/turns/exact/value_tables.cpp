#include "games/turns/exact/value_tables.hpp"

namespace dicegame::turns {

value_tables::value_tables(const problem& given, method used)
    : valuers(given.threads), pruners(given.threads), method_(used) {
  if (given.has_solved_seat())
    for (const objective& each : ranked_objectives(given, used)) add(each);
  ranked_count = objectives.size();
  for (const objective& each : given.objectives) add(each);
  // The aim always has values. So has all else in policy iteration, which makes up endings of its own.
  if (used == method::policy_iteration) return;
  for (std::size_t index = ranked_count + 1; index < objectives.size(); ++index)
    is_zero[index] = objectives[index].is_chance();
}

void value_tables::add(const objective& wanted) {
  objectives.push_back(wanted);
  values.emplace_back();
  is_zero.push_back(false);
}

void value_tables::meet(ending end) {
  for (std::size_t index = 0; index < objectives.size(); ++index)
    if (is_zero[index] && objectives[index].at_ending(end) != 0) is_zero[index] = false;
}

void value_tables::grow(std::size_t places, std::size_t positions) {
  const std::size_t solved = values.front().size();
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (is_zero[index]) continue;
    if (values[index].empty()) values[index].assign(solved, bounds{}); // it has been 0 until now
    // Room costs no memory until it is used, but moving a table that is nearly full would double it.
    if (values[index].capacity() < positions) values[index].reserve(2 * positions);
    values[index].resize(places);
  }
  if (method_ == method::policy_iteration) traps.resize(places, state_set::absent);
}

std::size_t value_tables::bytes_for(std::size_t positions) const {
  const std::size_t tables = std::ranges::count(is_zero, false) + 1; // one is being moved, or is the solution
  return positions * tables * sizeof(bounds);
}

} // namespace dicegame::turns
