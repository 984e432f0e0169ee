// Yardsticks in the manner of plain_loop.cpp, for the other ordinary scenarios: one thread, no actors, and
// rules and strategies fixed at compile time.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string_view>
#include <vector>

namespace {

class splitmix64 {
public:
  int roll(int sides) {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return 1 + static_cast<int>((((z ^ (z >> 31)) >> 32) * static_cast<std::uint64_t>(sides)) >> 32);
  }

private:
  std::uint64_t state_ = 2026;
};

/// A byte for each own score, other score and turn total below 100, from standard input.
std::vector<char> optimal_holds(1'000'000);

bool holds_at_20(int /*own*/, int /*other*/, int turn) {
  return turn >= 20;
}

bool keeps_pace(int own, int other, int turn) {
  return own < 71 && other < 71 && turn > 0 && turn >= 21 + ((other - own + 4) >> 3);
}

bool plays_optimally(int own, int other, int turn) {
  return optimal_holds[(own * 100 + other) * 100 + turn] != 0;
}

template <int Seats, int Goal, int Dice, bool Holds(int, int, int)>
bool first_seat_wins_pig(splitmix64& dice) {
  std::array<int, Seats> score{};
  for (int seat = 0;; seat = (seat + 1) % Seats) {
    int turn = 0;
    while (score[seat] + turn < Goal && !Holds(score[seat], score[(seat + 1) % Seats], turn)) {
      const int first = dice.roll(6);
      const int second = Dice == 2 ? dice.roll(6) : 0;
      if (first == 1 && second == 1) score[seat] = 0;
      if (first == 1 || second == 1) {
        turn = 0;
        break;
      }
      turn += first + second;
    }
    score[seat] += turn;
    if (score[seat] >= Goal) return seat == 0;
  }
}

template <int Players, int Sides>
bool first_seat_wins_race(splitmix64& dice) {
  const int target = dice.roll(Sides);
  std::array<int, Players> throws{};
  for (int& count : throws)
    while (dice.roll(Sides) != target) ++count;
  return throws[0] == std::ranges::min(throws) &&
         dice.roll(static_cast<int>(std::ranges::count(throws, throws[0]))) == 1;
}

template <bool Game(splitmix64&)>
long long count_wins(long long games) {
  splitmix64 dice;
  long long wins = 0;
  for (long long i = 0; i < games; ++i) wins += Game(dice) ? 1 : 0;
  return wins;
}

} // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, long long (*)(long long)> cases{
      {"4-seats", count_wins<first_seat_wins_pig<4, 100, 1, holds_at_20>>},
      {"16-seats", count_wins<first_seat_wins_pig<16, 100, 1, holds_at_20>>},
      {"two-dice", count_wins<first_seat_wins_pig<2, 100, 2, holds_at_20>>},
      {"keep-pace", count_wins<first_seat_wins_pig<2, 100, 1, keeps_pace>>},
      {"optimal", count_wins<first_seat_wins_pig<2, 100, 1, plays_optimally>>},
      {"goal-1000", count_wins<first_seat_wins_pig<2, 1000, 1, holds_at_20>>},
      {"100-players", count_wins<first_seat_wins_race<100, 6>>},
      {"1000-sides", count_wins<first_seat_wins_race<2, 1000>>}};
  const auto chosen = cases.find(argc == 3 ? argv[1] : "");
  const long long games = argc == 3 ? std::atoll(argv[2]) : 0;
  if (chosen == cases.end() || games < 1 ||
      (chosen->first == "optimal" && std::fread(optimal_holds.data(), optimal_holds.size(), 1, stdin) != 1)) {
    std::fputs("usage: plain_cases CASE GAMES\n", stderr);
    return 2;
  }
  std::printf("%.6f\n", static_cast<double>(chosen->second(games)) / static_cast<double>(games));
}
