#include "games/race/kernels.hpp"

#include "games/race/clock.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/race/kernels.cpp"
#include <hwy/foreach_target.h>

#include "games/dice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicegame::HWY_NAMESPACE {
namespace {

HWY_INLINE block_pair counters_from(std::uint64_t game, std::uint32_t block) {
  block_pair counters;
  for (std::size_t i = 0; i < 2; ++i, game += wide_lanes) {
    const vec_u32 start = hn::Set(u32, static_cast<std::uint32_t>(game));
    const vec_u32 low = hn::Add(start, hn::Iota(u32, 0));
    const vec_u32 high = hn::Sub(hn::Set(u32, game >> 32), hn::VecFromMask(u32, hn::Lt(low, start)));
    counters.half[i] = {{low, high, hn::Set(u32, block), hn::Zero(u32)}};
  }
  return counters;
}

template <class Wide>
HWY_INLINE void store_widened(vec_i16 narrow, Wide* out) {
  const hn::Half<decltype(i16)> half;
  auto* const wide = reinterpret_cast<std::int32_t*>(out);
  hn::Store(hn::PromoteTo(i32, hn::LowerHalf(half, narrow)), i32, wide);
  hn::Store(hn::PromoteTo(i32, hn::UpperHalf(half, narrow)), i32, wide + narrow_lanes / 2);
}

void draw_targets(std::uint64_t seed, const detail::die_shape& die, std::uint64_t first_group,
                  column<std::int32_t>& faces) {
  constexpr std::size_t group = race::games_sharing_dice;
  const vector_philox philox{seed};
  const detail::die_shape shape = die;
  const vec_u16 sides = hn::Set(u16, shape.sides);
  for (std::size_t done = 0, groups = faces.size() / group; done < groups; done += narrow_lanes) {
    alignas(lane_group) std::uint16_t rolls[group][narrow_lanes];
    for (std::uint32_t roll = 0, block = 0; roll < group; ++block)
      for (vec_u16 word : draw_fair_words(philox, counters_from(first_group + done, block), shape).word)
        for (int i = 0; i < shape.rolls_per_word; ++i, word = hn::Mul(word, sides))
          hn::Store(hn::Add(hn::MulHigh(word, sides), hn::Set(u16, 1)), u16, rolls[roll++]);
    std::int32_t* const out = &faces[done * group];
    for (std::size_t lane = 0; lane < std::min(narrow_lanes, groups - done); ++lane)
      for (std::size_t roll = 0; roll < group; ++roll) out[lane * group + roll] = rolls[roll][lane];
  }
}

/// Which roll of the block, from 1, first shows a side in [first, first + count); 0 if none does.
template <int RollsPerWord>
HWY_INLINE vec_i16 first_hit(const block_words& words, vec_u16 sides, vec_i16 first, vec_i16 count) {
  // Flipping the sign bits lets one signed comparison test both ends of the range.
  const vec_i16 start = hn::Xor(first, hn::SignBit(i16));
  const vec_i16 end = hn::Xor(count, hn::SignBit(i16));
  vec_i16 hit = hn::Zero(i16);
#pragma GCC unroll 16
  for (int roll = words_in_block * RollsPerWord; roll > 0; --roll) {
    vec_u16 word = words.word[(roll - 1) / RollsPerWord];
    if ((roll - 1) % RollsPerWord != 0) word = hn::Mul(word, sides);
    const vec_i16 side = hn::BitCast(i16, hn::MulHigh(word, sides));
    hit = hn::IfThenElse(hn::Lt(hn::Sub(side, start), end), hn::Set(i16, roll), hit);
  }
  return hit;
}

/// The games that still lack their target, packed together.
struct open_games {
  explicit open_games(std::size_t capacity)
      : game(capacity), first(capacity), count(capacity), hit(capacity) {}

  void move(std::size_t from, std::size_t to) {
    game[to] = game[from];
    first[to] = first[from];
    count[to] = count[from];
  }

  std::size_t size = 0;
  column<std::uint64_t> game;
  column<std::int16_t> first;
  column<std::int16_t> count;
  column<std::int16_t> hit;
};

template <int RollsPerWord>
void count_throws_as(std::uint64_t key, const detail::die_shape die,
                     std::span<const std::uint32_t> first_sides, const race::targets& games,
                     column<std::uint32_t>& throws) {
  const vector_philox philox{key};
  const vec_u16 sides = hn::Set(u16, die.sides);
  const std::size_t lanes = games.faces.size();
  column<std::int16_t> first(lanes);
  column<std::int16_t> count(lanes);
  for (std::size_t lane = 0; first_sides.empty() && lane < lanes; ++lane) {
    first[lane] = games.faces[lane] - 1;
    count[lane] = 1;
  }
  for (std::size_t lane = 0; !first_sides.empty() && lane < lanes; ++lane) {
    first[lane] = first_sides[games.faces[lane] - 1];
    count[lane] = first_sides[games.faces[lane]] - first[lane];
  }

  // With a small die most games end within their first block, so that one is drawn without packing.
  lane_list marked;
  lane_finder missed{marked, games.size};
  for (std::size_t lane = 0; lane < lanes; lane += narrow_lanes) {
    const block_words words = draw_fair_words(philox, counters_from(games.first_game + lane, 0), die);
    const vec_i16 hit =
        first_hit<RollsPerWord>(words, sides, hn::Load(i16, &first[lane]), hn::Load(i16, &count[lane]));
    store_widened(hit, &throws[lane]);
    missed.add(i16, hn::Eq(hit, hn::Zero(i16)), lane);
  }
  missed.finish();
  open_games open{padded(marked.size())};
  for (const std::size_t lane : marked) {
    open.game[open.size] = games.first_game + lane;
    open.first[open.size] = first[lane];
    open.count[open.size++] = count[lane];
  }
  for (std::size_t lane = open.size; lane < padded(open.size); ++lane)
    open.game[lane] = open.first[lane] = open.count[lane] = 0;

  for (std::uint32_t block = 1; open.size > 0; ++block) {
    lane_finder ended{marked, open.size};
    for (std::size_t lane = 0; lane < open.size; lane += narrow_lanes) {
      const block_pair counters =
          counters_of(&open.game[lane], [block](std::size_t) HWY_ATTR { return hn::Set(u32, block); });
      const vec_i16 hit =
          first_hit<RollsPerWord>(draw_fair_words(philox, counters, die), sides,
                                  hn::Load(i16, &open.first[lane]), hn::Load(i16, &open.count[lane]));
      hn::Store(hit, i16, &open.hit[lane]);
      ended.add(i16, hn::Gt(hit, hn::Zero(i16)), lane);
    }
    ended.finish();
    for (auto lane = marked.rbegin(); lane != marked.rend(); ++lane) {
      throws[open.game[*lane] - games.first_game] = block * words_in_block * RollsPerWord + open.hit[*lane];
      open.move(--open.size, *lane);
    }
  }
}

void count_throws(std::uint64_t key, const detail::die_shape& die, std::span<const std::uint32_t> first_sides,
                  const race::targets& games, column<std::uint32_t>& throws) {
  (die.rolls_per_word == 2 ? count_throws_as<2> : count_throws_as<1>)(key, die, first_sides, games, throws);
}

void rank_scores(std::uint32_t player, const std::uint32_t* scores, std::size_t games,
                 race::standings& ranked) {
  std::uint32_t* const bests = ranked.best.data();
  std::uint32_t* const leaders = ranked.leader.data();
  lane_finder level{ranked.level, games};
  for (std::size_t lane = 0; lane < games; lane += hn::Lanes(u32)) {
    const vec_u32 score = hn::Load(u32, scores + lane);
    const vec_u32 before = hn::Load(u32, bests + lane);
    const vec_u32 best = hn::Min(before, score);
    hn::Store(best, u32, bests + lane);
    hn::Store(hn::IfThenElse(hn::Eq(best, before), hn::Load(u32, leaders + lane), hn::Set(u32, player)), u32,
              leaders + lane);
    level.add(u32, hn::Eq(score, before), lane);
  }
  level.finish();
}

/// The sum of each lane's first `count` random bytes, or of all 16.
HWY_INLINE vec_u32 sum_of_bytes(const blocks& drawn, vec_u32 count) {
  const hn::ScalableTag<std::int8_t> i8;
  const vec_u32 every_byte = hn::Set(u32, 0x01010101);
  const auto counts = hn::BitCast(i8, hn::Mul(hn::Min(count, hn::Set(u32, 16)), every_byte));
  vec_u16 sums = hn::Zero(u16);
  for (std::uint32_t x = 0; x < 4; ++x) {
    const auto places = hn::BitCast(i8, hn::Set(u32, 0x03020100 + x * 0x04040404));
    const vec_u16 pairs =
        hn::BitCast(u16, hn::IfThenElseZero(hn::Lt(places, counts), hn::BitCast(i8, drawn.x[x])));
    sums = hn::Add(sums, hn::Add(hn::And(pairs, hn::Set(u16, 0xFF)), hn::ShiftRight<8>(pairs)));
  }
  return hn::ShiftRight<16>(hn::Mul(hn::BitCast(u32, sums), hn::Set(u32, 0x00010001)));
}

void add_up_ticks(std::uint64_t clock_key, race::finishes& timed, std::size_t size) {
  constexpr std::uint32_t in_block = race::simulated_clock::throws_per_block;
  const vector_philox philox{clock_key};
  for (std::size_t lane = 0; lane < size; lane += narrow_lanes) {
    std::uint64_t* const ticks = &timed.ticks[lane];
    alignas(lane_group) std::uint32_t left[narrow_lanes];
    std::uint32_t most = 0;
    for (std::size_t i = 0; i < narrow_lanes; ++i) {
      left[i] = lane + i < size ? timed.throws[lane + i] : 0;
      most = std::max(most, left[i]);
      ticks[i] = std::uint64_t{left[i]} * race::simulated_clock::least_ticks;
    }
    for (std::uint32_t block = 0; std::uint64_t{block} * in_block < most; ++block) {
      block_pair counters =
          counters_of(&timed.game[lane], [block](std::size_t) HWY_ATTR { return hn::Set(u32, block); });
      for (std::size_t i = 0; i < 2; ++i)
        counters.half[i].x[3] = hn::Load(u32, &timed.player[lane + i * wide_lanes]);
      const block_pair drawn = philox.scrambled(counters);
      alignas(lane_group) std::uint32_t sums[narrow_lanes];
      for (std::size_t i = 0, at = 0; i < 2; ++i, at += wide_lanes)
        hn::Store(sum_of_bytes(drawn.half[i], hn::Load(u32, left + at)), u32, sums + at);
      for (std::size_t i = 0; i < narrow_lanes; ++i) {
        ticks[i] += sums[i];
        left[i] -= std::min(left[i], in_block);
      }
    }
  }
}

} // namespace
} // namespace dicegame::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicegame {

HWY_EXPORT(draw_targets);
HWY_EXPORT(count_throws);
HWY_EXPORT(rank_scores);
HWY_EXPORT(add_up_ticks);

void race::draw_targets_of_small_die(std::uint64_t seed, const detail::die_shape& die,
                                     std::uint64_t first_group, column<std::int32_t>& faces) {
  HWY_DYNAMIC_DISPATCH(draw_targets)(seed, die, first_group, faces);
}

void race::count_throws_of_small_die(std::uint64_t key, const detail::die_shape& die,
                                     std::span<const std::uint32_t> first_sides, const targets& games,
                                     column<std::uint32_t>& throws) {
  HWY_DYNAMIC_DISPATCH(count_throws)(key, die, first_sides, games, throws);
}

void race::rank_scores(std::uint32_t player, const std::uint32_t* scores, std::size_t games,
                       standings& ranked) {
  HWY_DYNAMIC_DISPATCH(rank_scores)(player, scores, games, ranked);
}

void race::add_up_ticks(std::uint64_t clock_key, finishes& timed, std::size_t size) {
  HWY_DYNAMIC_DISPATCH(add_up_ticks)(clock_key, timed, size);
}

} // namespace dicegame
#endif
