// Tries a custom race player on a few games.
#include "actors/games.hpp"
#include "actors/interview.hpp"

namespace dicegame::actors {

trial try_player(const race::rules& rules, const seat_setup& seat) {
  interview asked{seat};
  const trial_run timed = time_answers(seat, [&](std::uint64_t first, std::size_t count) {
    asked.tell(
        msg::race_targets{std::make_shared<race::targets>(race::draw_targets(0, rules.sides, first, count))});
    asked.expect<msg::race_scores>();
  });
  asked.finish();
  return {timed.answers_per_second, timed.seconds_to_start, 1};
}

} // namespace dicegame::actors
