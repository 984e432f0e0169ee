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

HWY_INLINE block_words words_from(std::uint64_t game, std::uint32_t block, const vector_philox& philox,
                                  const detail::die_shape& die) {
  const vec_u64 games = hn::Add(hn::Set(u64, game), hn::Iota(u64, 0));
  const auto counter_at = [games, block](std::size_t i, std::uint32_t attempt) HWY_ATTR {
    return vector_philox::counter(hn::Add(games, hn::Set(u64, i)), hn::Set(u64, block), attempt);
  };
  return draw_fair_words(philox, counter_at, die);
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
      for (vec_u16 word : words_from(first_group + done, block, philox, shape).word)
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
    const vec_i16 hit = first_hit<RollsPerWord>(words_from(games.first_game + lane, 0, philox, die), sides,
                                                hn::Load(i16, &first[lane]), hn::Load(i16, &count[lane]));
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
      const auto counter_at = [block, game = &open.game[lane]](std::size_t i,
                                                               std::uint32_t attempt) HWY_ATTR {
        return vector_philox::counter(hn::Load(u64, game + i), hn::Set(u64, block), attempt);
      };
      const vec_i16 hit =
          first_hit<RollsPerWord>(draw_fair_words(philox, counter_at, die), sides,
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

void rank_scores(std::span<const column<std::uint32_t>> scores, std::size_t games, race::standings& ranked) {
  lane_finder tied{ranked.tied, games};
  for (std::size_t lane = 0; lane < games; lane += hn::Lanes(u32)) {
    vec_u32 best = hn::Load(u32, &scores[0][lane]);
    vec_u32 second = hn::Set(u32, ~0U);
    vec_u32 leader = hn::Zero(u32);
    for (std::uint32_t player = 1; player < scores.size(); ++player) {
      const vec_u32 score = hn::Load(u32, &scores[player][lane]);
      second = hn::Min(second, hn::Max(best, score));
      best = hn::Min(best, score);
      leader = hn::IfThenElse(hn::Eq(best, score), hn::Set(u32, player), leader);
    }
    hn::Store(best, u32, &ranked.best[lane]);
    hn::Store(leader, u32, &ranked.leader[lane]);
    tied.add(u32, hn::Eq(best, second), lane);
  }
  tied.finish();
}

void add_up_ticks(std::uint64_t clock_key, std::uint32_t player, const std::uint64_t* games,
                  const std::uint64_t* throws, std::size_t size, std::uint64_t* ticks) {
  using race::simulated_clock;
  static_assert(simulated_clock::least_ticks == 1 << 7);
  constexpr std::size_t together = 2;
  const hn::ScalableTag<std::uint8_t> u8;
  const hn::ScalableTag<std::int8_t> i8;
  const vector_philox philox{clock_key};
  // Only the low four bytes of a lane are random. The high four stand for throws that no one ever makes.
  const auto throw_of_byte = hn::BitCast(i8, hn::Set(u64, 0x4040404003020100));
  const auto into_every_byte = hn::BitCast(u8, hn::And(hn::Iota(u8, 0), hn::Set(u8, 8)));

  for (std::size_t lane = 0; lane < size; lane += together * wide_lanes) {
    const std::uint64_t most =
        *std::max_element(throws + lane, throws + std::min(size, lane + together * wide_lanes));
    vec_u32 left[together];
    vec_u64 sum[together];
    for (std::size_t i = 0; i < together; ++i) {
      const vec_u64 made = hn::Load(u64, throws + lane + i * wide_lanes);
      left[i] = hn::BitCast(u32, made);
      sum[i] = hn::ShiftLeft<7>(made);
    }
    for (std::uint64_t block = 0; block * simulated_clock::throws_per_block < most; ++block) {
      vector_philox::blocks drawn[together];
      for (std::size_t i = 0; i < together; ++i)
        drawn[i] =
            vector_philox::counter(hn::Load(u64, games + lane + i * wide_lanes), hn::Set(u64, block), player);
      philox.scramble(drawn);
      for (std::size_t i = 0; i < together; ++i) {
        const vec_u32 here = hn::Min(left[i], hn::Set(u32, simulated_clock::throws_per_block));
        left[i] = hn::Sub(left[i], here);
        const auto counted = hn::BitCast(i8, hn::TableLookupBytes(hn::BitCast(u8, here), into_every_byte));
        for (int x = 0; x < 4; ++x) {
          const auto made = hn::Lt(hn::Add(throw_of_byte, hn::Set(i8, 4 * x)), counted);
          const auto bytes = hn::IfThenElseZero(made, hn::BitCast(i8, drawn[i].x[x]));
          sum[i] = hn::Add(sum[i], hn::SumsOf8(hn::BitCast(u8, bytes)));
        }
      }
    }
    for (std::size_t i = 0; i < together; ++i) hn::Store(sum[i], u64, ticks + lane + i * wide_lanes);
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

void race::rank_scores(std::span<const column<std::uint32_t>> scores, std::size_t games, standings& ranked) {
  ranked.best.resize(padded(games));
  ranked.leader.resize(padded(games));
  HWY_DYNAMIC_DISPATCH(rank_scores)(scores, games, ranked);
}

void race::add_up_ticks(std::uint64_t clock_key, std::uint32_t player, const std::uint64_t* games,
                        const std::uint64_t* throws, std::size_t size, std::uint64_t* ticks) {
  HWY_DYNAMIC_DISPATCH(add_up_ticks)(clock_key, player, games, throws, size, ticks);
}

} // namespace dicegame
#endif
