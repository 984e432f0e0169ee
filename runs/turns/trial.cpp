// Tries a custom player of a turn game on the positions of a few random games.
#include "actors/questioner.hpp"
#include "actors/turns/sample_games.hpp"
#include "runs/each_game.hpp"
#include "runs/timed_answers.hpp"

namespace dicegame::runs {
namespace {

constexpr std::size_t trial_games = 16;

using question_batches = std::vector<std::shared_ptr<const detail::turn_questions>>;

question_batches sample_questions(const seat_setup& seat) {
  actors::sample_games games{seat.table, trial_games, trial_games};
  question_batches own;
  while (own.size() * trial_games < limits::trial_questions && games.advance())
    if (const auto asked = games.questions(seat.player); asked->size > 0) own.push_back(asked);
  return own;
}

} // namespace

trial try_player(const turns::rules& /*rules*/, const seat_setup& seat) {
  const question_batches sample = sample_questions(seat);
  actors::questioner asked{seat};
  std::size_t next = 0;
  const timed_answers timed =
      time_answers(seat, [&](std::uint64_t /*first*/, std::size_t /*count*/) -> std::size_t {
        if (next == sample.size()) return 0;
        asked.tell(actors::msg::turn_ask{sample[next++]});
        return asked.expect<actors::msg::turn_moves>().chosen.size();
      });
  asked.finish();
  double questions = 0;
  for (const auto& each : sample) questions += static_cast<double>(each->size);
  return {timed.answers_per_second, timed.seconds_to_start, questions / trial_games};
}

} // namespace dicegame::runs
