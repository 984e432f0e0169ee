#include "games/pig/exact/roll_odds.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace dicegame::pig {

roll_odds::roll_odds(const outcome_table& outcomes, int goal) {
  std::map<int, double, std::greater<>> weight_by_points;
  double changing_weight = 0;
  for (const outcome& each : outcomes) {
    if (each.weight == 0 || (each.kind == effect::score && each.points == 0)) continue;
    changing_weight += each.weight;
    switch (each.kind) {
    case effect::score:
      weight_by_points[std::min(each.points, goal)] += each.weight;
      break;
    case effect::bust:
      bust += each.weight;
      break;
    case effect::wipe:
      wipe += each.weight;
      break;
    }
  }
  if (changing_weight == 0) { // nobody ever scores, just as if every roll were a bust
    bust = change = 1;
    return;
  }
  for (const auto& [points, weight] : weight_by_points) gains.push_back({weight / changing_weight, points});
  bust /= changing_weight;
  wipe /= changing_weight;
  change = changing_weight / total_weight(outcomes);
}

} // namespace dicegame::pig
