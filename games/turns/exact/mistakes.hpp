#pragma once

#include "games/review.hpp"
#include "games/turns/exact/advisor.hpp"

namespace dicegame::turns {

/// What follows the state's words in a mistake's key.
struct faulty_move {
  detail::move_index move;
  detail::move_index best;
  std::int32_t seat;
};

/// Where a player who aims for fewest turns can lose, its mistakes are of two kinds that cannot be added up:
/// those that cost `chance_to_win`, and among the other moves those that cost turns, which is its `own_aim`.
enum class cost_in { own_aim, chance_to_win };

/// Lists that move unless it is as good as the best.
std::optional<std::uint32_t> judge_move(advisor& perfect, const std::byte* state, int seat,
                                        detail::move_index move, mistake_list& found,
                                        cost_in unit = cost_in::own_aim);

/// Those of that seat, in a `share` of the games. Every seat of `played` is asked. Throws bad_input if there
/// are too many positions.
void find_mistakes(const problem& played, int seat, double share, advisor& perfect, mistake_list& found,
                   cost_in unit = cost_in::own_aim);

} // namespace dicegame::turns
