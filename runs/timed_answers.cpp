#include "runs/timed_answers.hpp"

namespace dicegame::runs {

timed_answers time_answers(const seat_setup& seat,
                           const std::function<std::size_t(std::uint64_t first, std::size_t count)>& ask) {
  using clock = std::chrono::steady_clock;
  const auto seated = clock::now();
  ask(0, 1); // timed apart, since it may include starting an interpreter
  std::uint64_t asked = 1;
  const auto start = clock::now();
  for (std::size_t count = 1;
       count > 0 && clock::now() - start < limits::trial_time && asked < limits::trial_questions;
       asked += count)
    count = ask(asked, std::min<std::size_t>(asked, seat.table->lanes));
  const std::chrono::duration<double> took = clock::now() - start;
  return {asked, static_cast<double>(asked - 1) / took.count(),
          std::chrono::duration<double>{start - seated}.count()};
}

} // namespace dicegame::runs
