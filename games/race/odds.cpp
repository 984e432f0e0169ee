// Think of the race in rounds, in which everyone throws once. The first round with a hit decides it, and
// rounds are alike, so for one target all odds are those of a single round, given that somebody hits.
#include "games/race/odds.hpp"

#include "base/limits.hpp"
#include "dicegame/error.hpp"
#include "games/race/quadrature.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace dicegame::race {
namespace {

/// The chances that exactly one, and that several, of some players hit in a round. The chance that none
/// does is left implied, because it can be too near 1 to keep their digits.
struct hits {
  double one = 0;
  double several = 0;

  double any() const { return one + several; }
};

hits together(hits a, hits b) {
  return {a.one * (1 - b.any()) + (1 - a.any()) * b.one,
          a.several + a.one * b.any() + (1 - a.any()) * b.several};
}

hits among(int players, double hit_chance) {
  hits all;
  for (hits doubling{hit_chance, 0}; players > 0; players /= 2) {
    if (players % 2 == 1) all = together(all, doubling);
    doubling = together(doubling, doubling);
  }
  return all;
}

/// A die and its players. All the fair groups share one.
struct thrown_die {
  std::span<const int> weights;
  double total_weight = 0;
  int players = 0;
  double hit_chance = 0; // for the target in hand
  double win_chance = 0; // of one player, summed over the targets so far
};

/// The fair die, perhaps with no players, and then the loaded ones in order.
std::vector<thrown_die> dice_of(int sides, std::span<const die_group> groups) {
  std::vector<thrown_die> dice{{.weights = {}, .hit_chance = 1.0 / sides}};
  for (const die_group& group : groups)
    if (group.weights.empty())
      dice.front().players += group.players;
    else
      dice.push_back({.weights = group.weights,
                      .total_weight = std::accumulate(group.weights.begin(), group.weights.end(), 0.0),
                      .players = group.players});
  return dice;
}

struct face_class {
  int face;
  int count;
};

/// Faces that have the same weight on every die make the same race.
std::vector<face_class> classify_faces(int sides, std::span<const thrown_die> loaded) {
  if (loaded.empty()) return {{0, sides}};
  const auto lighter = [&](int a, int b) {
    for (const thrown_die& each : loaded)
      if (each.weights[a] != each.weights[b]) return each.weights[a] < each.weights[b];
    return false;
  };
  std::vector<int> faces(sides);
  std::iota(faces.begin(), faces.end(), 0);
  std::ranges::sort(faces, lighter);
  std::vector<face_class> classes;
  for (const int face : faces)
    if (classes.empty() || lighter(classes.back().face, face))
      classes.push_back({face, 1});
    else
      ++classes.back().count;
  return classes;
}

/// The round, counting only the hits that come in the first `part` of it.
hits hits_within(double part, std::span<const thrown_die> dice) {
  hits all;
  for (const thrown_die& each : dice) all = together(all, among(each.players, each.hit_chance * part));
  return all;
}

/// Give each throw a uniform time in the round: a player wins by hitting when no one else has yet. That
/// chance is a polynomial in the time, which is integrated.
void add_win_chances(std::span<thrown_die> dice, double scale) {
  constexpr double decisive_hits = 36; // when the others expect this many, none has a chance below 3e-16
  double expected_hits = 0;
  for (const thrown_die& each : dice) expected_hits += each.players * each.hit_chance;
  const double horizon = decisive_hits / std::max(decisive_hits, expected_hits - 1);

  std::vector<double> first_if_hit(dice.size());
  for (const quadrature_node& node : quadrature_nodes()) {
    const double time = node.at * horizon;
    const double no_hit_yet = 1 - hits_within(time, dice).any();
    for (std::size_t i = 0; i < dice.size(); ++i)
      first_if_hit[i] += node.weight * no_hit_yet / (1 - dice[i].hit_chance * time);
  }
  for (std::size_t i = 0; i < dice.size(); ++i)
    dice[i].win_chance += scale * horizon * dice[i].hit_chance * first_if_hit[i];
}

} // namespace

race_odds exact_odds(int sides, std::span<const die_group> groups) {
  if (const auto reason = why_too_large(sides, groups)) throw bad_input(*reason);
  std::vector<thrown_die> dice = dice_of(sides, groups);
  const std::span<thrown_die> loaded = std::span(dice).subspan(1);

  race_odds odds;
  for (const face_class& target : classify_faces(sides, loaded)) {
    for (thrown_die& each : loaded) each.hit_chance = each.weights[target.face] / each.total_weight;
    const hits round = hits_within(1, dice);
    const double rounds = static_cast<double>(target.count) / sides / round.any(); // this target's share
    odds.mean_score += rounds;
    odds.tie_chance += rounds * round.several;
    add_win_chances(dice, rounds);
  }

  auto next_loaded = loaded.begin();
  for (const die_group& group : groups)
    odds.win_chance.push_back((group.weights.empty() ? dice.front() : *next_loaded++).win_chance);
  return odds;
}

std::optional<std::string> why_too_large(int sides, std::span<const die_group> groups) {
  const std::int64_t loaded =
      std::ranges::count_if(groups, [](const die_group& group) { return !group.weights.empty(); });
  if (loaded * sides <= limits::max_loaded_faces) return std::nullopt;
  return fmt::format("the race is solved for at most {} loaded faces, and {} loaded dice of {} sides have {}",
                     limits::max_loaded_faces, loaded, sides, loaded * sides);
}

} // namespace dicegame::race
