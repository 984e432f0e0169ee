#include "games/pig/outcomes.hpp"

#include <algorithm>

namespace dicegame::pig {
namespace {

constexpr int cube_sides = 6;

std::string spoken(int face) {
  const bool starts_with_vowel = face == 8 || face == 11 || face == 18 || face / 10 == 8;
  return (starts_with_vowel ? "an " : "a ") + std::to_string(face);
}

// Every ordered pair is an outcome of its own, so that the narrator can show both dice.
template <class Rule>
outcome_table pairs_of_dice(Rule apply) {
  outcome_table pairs;
  for (int first = 1; first <= cube_sides; ++first)
    for (int second = 1; second <= cube_sides; ++second) {
      outcome pair{spoken(first) + " and " + spoken(second), 1, effect::score, first + second};
      if (first == 1 || second == 1) pair = {pair.label, 1, effect::bust, 0};
      if (first == second) apply(first, pair);
      pairs.push_back(pair);
    }
  return pairs;
}

} // namespace

outcome_table one_die(int sides, std::span<const int> busting_faces) {
  outcome_table faces;
  for (int face = 1; face <= sides; ++face) {
    const bool busts = std::find(busting_faces.begin(), busting_faces.end(), face) != busting_faces.end();
    faces.push_back({spoken(face), 1, busts ? effect::bust : effect::score, busts ? 0 : face});
  }
  return faces;
}

outcome_table two_dice() {
  return pairs_of_dice([](int face, outcome& doubles) {
    if (face == 1) doubles.kind = effect::wipe;
  });
}

outcome_table big_pig() {
  return pairs_of_dice([](int face, outcome& doubles) {
    doubles.kind = effect::score;
    doubles.points = face == 1 ? 25 : 4 * face;
  });
}

outcome_table piglet() {
  return {{"tails", 1, effect::bust, 0}, {"heads", 1, effect::score, 1}};
}

std::int64_t total_weight(const outcome_table& outcomes) {
  std::int64_t total = 0;
  for (const outcome& each : outcomes) total += each.weight;
  return total;
}

} // namespace dicegame::pig
