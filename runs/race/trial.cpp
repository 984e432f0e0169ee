// Tries a custom player of the race on a few batches.
#include "actors/questioner.hpp"
#include "runs/each_game.hpp"
#include "runs/timed_answers.hpp"

namespace dicegame::runs {

trial try_player(const race::rules& rules, const seat_setup& seat) {
  actors::questioner asked{seat};
  const timed_answers timed = time_answers(seat, [&](std::uint64_t first, std::size_t count) {
    asked.tell(actors::msg::race_targets{
        std::make_shared<race::targets>(race::draw_targets(0, rules.sides, first, count))});
    asked.expect<actors::msg::race_scores>();
    return count;
  });
  asked.finish();
  return {timed.answers_per_second, timed.seconds_to_start, 1};
}

} // namespace dicegame::runs
