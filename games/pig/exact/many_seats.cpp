#include "games/pig/exact/many_seats.hpp"

#include "base/limits.hpp"

#include <dicegame/error.hpp>

#include <algorithm>
#include <numeric>

namespace dicegame::pig {
namespace {

/// The chance of each score after a turn from `own`. The last is that of reaching the goal.
std::vector<double> after_turn(const roll_odds& odds, const policy& moves, int own) {
  const int goal = moves.goal();
  std::vector<double> ends(goal + 1);
  std::vector<double> reached(goal + 1); // by score and turn total together
  reached[own] = 1;
  for (int total = own; total < goal; ++total) {
    if (reached[total] == 0) continue;
    const double holds = moves.hold_chance(own, 0, total - own);
    const double rolls = (1 - holds) * odds.change;
    const double rolled = reached[total] * rolls / (holds + rolls);
    ends[total] += reached[total] * holds / (holds + rolls);
    ends[own] += rolled * odds.bust;
    ends[0] += rolled * odds.wipe;
    for (const auto [chance, points] : odds.gains) reached[std::min(total + points, goal)] += rolled * chance;
  }
  ends[goal] = reached[goal];
  return ends;
}

/// One player's game, as if it were alone.
class solo_game {
public:
  solo_game(const outcome_table& outcomes, const seated_policy& seat)
      : alone_(outcomes, {seat.moves}), surely_ends_(alone_.surely_ends(0, seat.score, 0)),
        chances_(seat.moves->goal()) {
    const roll_odds odds{outcomes, seat.moves->goal()};
    for (int own = 0; own < seat.moves->goal(); ++own) {
      const std::vector<double> ends = after_turn(odds, *seat.moves, own);
      for (int end = 0; end < std::ssize(ends); ++end)
        if (ends[end] > 0) steps_.push_back({own, end, ends[end]});
    }
    chances_[seat.score] = 1;
  }

  bool surely_ends() const { return surely_ends_; }
  std::size_t steps_in_turn() const { return steps_.size(); }

  /// Returns the chances that the game ends in this turn and that it goes on, given that it has not ended
  /// before.
  std::pair<double, double> take_turn() {
    std::vector<double> next(chances_.size() + 1);
    for (const auto [from, to, chance] : steps_) next[to] += chances_[from] * chance;
    const double goes_on = std::accumulate(next.begin(), next.end() - 1, 0.0);
    for (std::size_t own = 0; goes_on > 0 && own < chances_.size(); ++own)
      chances_[own] = next[own] / goes_on;
    return {next.back(), goes_on};
  }

  double turns_left() const {
    double turns = 0;
    for (int own = 0; own < std::ssize(chances_); ++own)
      if (chances_[own] > 0) turns += chances_[own] * alone_.expected_turns(0, own, 0);
    return turns;
  }

private:
  struct step {
    int from;
    int to;
    double chance;
  };

  evaluation alone_;
  bool surely_ends_;
  std::vector<double> chances_; // of each score, given that the game has not ended
  std::vector<step> steps_;
};

} // namespace

bool ignores_others(const policy& moves) {
  for (int other = 1; other < moves.goal(); ++other)
    for (int own = 0; own < moves.goal(); ++own)
      if (!std::ranges::equal(moves.row(own, other), moves.row(own, 0))) return false;
  return true;
}

seat_odds odds_of_seats(const outcome_table& outcomes, const std::vector<seated_policy>& seats) {
  constexpr double negligible_turns = 1e-13;
  std::vector<solo_game> games;
  games.reserve(seats.size());
  for (const seated_policy& each : seats) games.emplace_back(outcomes, each);
  const auto sure = std::ranges::find_if(games, &solo_game::surely_ends);
  if (sure == games.end()) throw bad_input{"with these strategies a game might never end"};

  // The game lasts no more rounds than any one player needs turns. That bounds the turns that are left out
  // when the loop stops.
  seat_odds odds{std::vector<double>(seats.size())};
  std::uint64_t steps = 0;
  double unfinished = 1; // the chance that no one has won yet
  while (unfinished * sure->turns_left() * static_cast<double>(seats.size()) > negligible_turns)
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      steps += games[seat].steps_in_turn();
      if (steps > limits::many_seats_steps)
        throw bad_input{"with these strategies a game lasts too long to follow turn by turn"};
      const auto [ends, goes_on] = games[seat].take_turn();
      odds.turns += unfinished;
      odds.wins[seat] += unfinished * ends;
      unfinished *= goes_on;
    }
  return odds;
}

} // namespace dicegame::pig
