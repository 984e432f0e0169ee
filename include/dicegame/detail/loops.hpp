// The loops that run a strategy over a batch. They are templates so that the compiler can inline the strategy
// and vectorise it. Nothing in namespace detail is for users, and any of it may change.
#pragma once

#include <dicegame/position.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace dicegame::detail {

enum class instruction_set { portable, sse4, avx2, avx512, neon };

/// Some games of a batch, a column for each part of their positions.
struct pig_columns {
  std::size_t size;
  const std::uint8_t* mover; // the player is asked only where this equals `player`
  const std::int16_t* turn_total;
  const std::int16_t* best_other;
  const std::int16_t* scores; // the mover's, then at each `stride` the next player's
  std::size_t stride;
  std::uint8_t player;
  int goal;
  int seats;
  bool final_round;
  instruction_set instructions;
};

/// Throws until the target, an impossible face or `most` throws in all, and returns the last face.
using race_throw_loop = std::function<int(race::attempt&, std::int64_t most)>;

template <class Strategy, class Answer>
[[gnu::always_inline]] inline void answer_each(Strategy& strategy, const pig_columns given, int seats,
                                               bool final_round, Answer* __restrict answers) {
  for (std::size_t lane = 0; lane < given.size; ++lane) {
    pig::position at;
    at.turn_total = given.turn_total[lane];
    at.own_score = given.scores[lane];
    at.other_score = given.best_other[lane];
    at.goal = given.goal;
    at.seats = seats;
    at.final_round = final_round;
    for (int next = 1; next < seats; ++next) at.others[next - 1] = given.scores[next * given.stride + lane];
    const bool is_asked = given.mover[lane] == given.player;
    if constexpr (std::is_same_v<Answer, pig::move>)
      answers[lane] = is_asked ? strategy(at) : pig::move::roll;
    else
      answers[lane].probability = is_asked ? strategy(at).probability : 0;
  }
}

template <class Strategy, class Answer>
[[gnu::always_inline]] inline void answer_all(Strategy& strategy, const pig_columns& given, Answer* answers) {
  const auto with = [&](auto& chooser) __attribute__((always_inline)) {
    // Constants for the usual games, so that the compiler can drop what they do not need.
    if (given.final_round) return answer_each(chooser, given, given.seats, true, answers);
    if (given.seats == 2) return answer_each(chooser, given, 2, false, answers);
    answer_each(chooser, given, given.seats, false, answers);
  };
  // A local copy keeps the options in registers, without which the loop is not vectorised.
  if constexpr (std::is_const_v<Strategy> && std::is_trivially_copyable_v<Strategy> &&
                sizeof(Strategy) <= 64) {
    const Strategy copy = strategy;
    with(copy);
  } else {
    with(strategy);
  }
}

// The compiler decides how much of the strategy to inline into each of these. Flattening them would copy all
// of a large strategy many times over, which takes minutes to compile.

#ifdef __x86_64__
// AVX-512 brings fused multiply-add, so our CMake targets pass -ffp-contract=off: a strategy must round alike
// on every machine.
template <class Strategy, class Answer>
[[gnu::target("avx2")]] void answer_with_avx2(Strategy& strategy, const pig_columns& given, Answer* answers) {
  answer_all(strategy, given, answers);
}

template <class Strategy, class Answer>
[[gnu::target("avx512bw,avx512vl")]] void answer_with_avx512(Strategy& strategy, const pig_columns& given,
                                                             Answer* answers) {
  answer_all(strategy, given, answers);
}
#endif

template <class Strategy, class Answer>
void answer_portably(Strategy& strategy, const pig_columns& given, Answer* answers) {
  answer_all(strategy, given, answers);
}

template <class Strategy, class Answer>
void answer_batch(Strategy& strategy, const pig_columns& given, Answer* answers) {
#ifdef __x86_64__
  if (given.instructions == instruction_set::avx512) return answer_with_avx512(strategy, given, answers);
  if (given.instructions == instruction_set::avx2) return answer_with_avx2(strategy, given, answers);
#endif
  answer_portably(strategy, given, answers);
}

template <class Strategy>
int throw_until_target(Strategy& strategy, race::attempt& race, std::int64_t most) {
  const int target = race.target;
  const int sides = race.sides;
  for (std::int64_t throws = race.throws;;) {
    const int face = strategy(race);
    race.throws = ++throws;
    if (face == target || face < 1 || face > sides || throws >= most) return face;
  }
}

} // namespace dicegame::detail
