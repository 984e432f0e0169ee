// The yardstick for the exact solver: classic Pig by plain value iteration, as one would first write it.
// It sweeps every state in place, from the goal backwards, until no value moves.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <string_view>
#include <vector>

namespace {

constexpr int sides = 6;
constexpr int max_goal = 500; // a value for every state takes 1 GB there
constexpr double tolerance = 1e-12;

class value_table {
public:
  explicit value_table(int goal) : goal_(goal), values_(static_cast<std::size_t>(goal) * goal * goal) {}

  double win_chance(int own, int other, int turn_total) const {
    return own + turn_total >= goal_ ? 1 : values_[index(own, other, turn_total)];
  }

  /// Returns the largest change.
  double sweep() {
    double change = 0;
    for (int own = goal_ - 1; own >= 0; --own)
      for (int other = goal_ - 1; other >= 0; --other)
        for (int turn_total = goal_ - own - 1; turn_total >= 0; --turn_total) {
          const double best = best_move(own, other, turn_total);
          double& value = values_[index(own, other, turn_total)];
          change = std::max(change, std::abs(best - value));
          value = best;
        }
    return change;
  }

private:
  double best_move(int own, int other, int turn_total) const {
    double roll = 1 - win_chance(other, own, 0);
    for (int face = sides; face >= 2; --face) roll += win_chance(own, other, turn_total + face);
    roll /= sides;
    return turn_total == 0 ? roll : std::max(roll, 1 - win_chance(other, own + turn_total, 0));
  }

  std::size_t index(int own, int other, int turn_total) const {
    return (static_cast<std::size_t>(own) * goal_ + other) * goal_ + turn_total;
  }

  int goal_;
  std::vector<double> values_;
};

} // namespace

int main(int argc, char** argv) {
  const std::string_view text = argc == 2 ? argv[1] : "";
  const char* const end = text.data() + text.size();
  int goal = 0;
  if (std::from_chars(text.data(), end, goal).ptr != end || goal < 1 || goal > max_goal) {
    std::fprintf(stderr, "usage: value_iteration GOAL, with a goal from 1 to %d\n", max_goal);
    return 2;
  }
  value_table table(goal);
  while (table.sweep() > tolerance) {
  }
  std::printf("%.9f\n", table.win_chance(0, 0, 0));
}
