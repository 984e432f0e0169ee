#include "games/race/rules.hpp"

#include "base/limits.hpp"
#include "games/weights.hpp"

#include <stdexcept>

namespace dicegame::race {
namespace {

struct fair {
  std::vector<int> operator()(int /*sides*/) const { return {}; }
};

struct loaded {
  std::vector<double> weights;

  void options(option_list& list) {
    list.add("weights", weights, "one above 0 for each face, from the 1 up", 0, limits::total_weight);
  }

  std::vector<int> operator()(int /*sides*/) const {
    if (weights.empty())
      throw std::invalid_argument{"it needs a weight for each face: weights = [1, 1, ...]"};
    return whole_weights(weights);
  }
};

} // namespace

void add_built_in_strategies(registry& players) {
  players.add_race_die("fair", "throws a fair die", fair{});
  players.add_race_die("loaded", "throws a die whose faces come up in proportion to their weights", loaded{});
}

} // namespace dicegame::race
