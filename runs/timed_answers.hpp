#pragma once

#include "runs/active_run.hpp"

namespace dicegame::runs {

struct timed_answers {
  std::uint64_t questions;
  double answers_per_second;
  double seconds_to_start;
};

/// Calls `ask` with ever larger batches of games, until a limit on trials is reached. It returns the number
/// of questions that it put, and 0 when it has no more.
timed_answers time_answers(const seat_setup& seat,
                           const std::function<std::size_t(std::uint64_t first, std::size_t count)>& ask);

} // namespace dicegame::runs
