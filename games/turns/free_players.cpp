#include "games/turns/free_players.hpp"

#include <algorithm>

namespace dicegame::turns {

void choose_at_random(own_draws draws, const detail::turn_questions& asked,
                      std::vector<detail::move_index>& chosen) {
  chosen.resize(asked.size);
  for (std::size_t i = 0; i < asked.size; ++i)
    chosen[i] = draws.at(asked.heads[i]).below(asked.heads[i].move_count);
}

// Each round drops the worse half of the moves, so that the close contenders get most of the rollouts. Within
// a round all moves meet the same dice.
detail::move_index monte_carlo::best_move(const detail::turn_questions& asked, std::size_t index,
                                          detail::rules_progress& progress) const {
  struct contender {
    detail::move_index move;
    detail::rollout_merit total = {};
  };
  detail::random_stream seeds = draws.at(asked.heads[index]);
  std::vector<contender> left;
  for (detail::move_index move = 0; move < asked.heads[index].move_count; ++move) {
    left.push_back({move});
    std::swap(left.back(), left[seeds.below(left.size())]); // so that ties favour no move
  }
  left.resize(std::min<std::size_t>(left.size(), rollouts));

  for (std::size_t budget = rollouts; left.size() > 1 && budget >= left.size();
       left.resize((left.size() + 1) / 2)) {
    const std::size_t rounds = std::bit_width(left.size() - 1);
    const std::size_t each = std::max<std::size_t>(budget / rounds / left.size(), 1);
    for (std::size_t i = 0; i < each; ++i) {
      const detail::random_stream dice{seeds.word()};
      for (contender& one : left)
        one.total += rules.game->roll_out(asked, index, one.move, dice, most_steps, progress);
    }
    budget -= each * left.size();
    std::ranges::stable_sort(
        left, [](const contender& one, const contender& other) { return one.total > other.total; });
  }
  return left.front().move;
}

} // namespace dicegame::turns
