// <dicegame/dice.hpp> for a vector of games at once. Highway compiles this once for each instruction set.
#if defined(DICEGAME_DICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DICEGAME_DICE_INL
#undef DICEGAME_DICE_INL
#else
#define DICEGAME_DICE_INL
#endif

#include "games/column.hpp"

#include <dicegame/dice.hpp>
#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace dicegame::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> i16;
constexpr hn::ScalableTag<std::uint16_t> u16;
constexpr hn::ScalableTag<std::int32_t> i32;
constexpr hn::ScalableTag<std::uint32_t> u32;
constexpr hn::ScalableTag<std::uint64_t> u64;
using vec_i16 = hn::Vec<decltype(i16)>;
using vec_u16 = hn::Vec<decltype(u16)>;
using vec_u32 = hn::Vec<decltype(u32)>;
using mask_i16 = hn::Mask<decltype(i16)>;

constexpr std::size_t narrow_lanes = hn::MaxLanes(i16);
constexpr std::size_t wide_lanes = hn::MaxLanes(u32);
constexpr int words_in_block = 8;

/// A counter, or the block that it gives, for as many games as a vector has 32-bit lanes.
struct blocks {
  vec_u32 x[4];
};

/// The same for as many as it has 16-bit lanes. Two keep the CPU busy while each round waits for the last.
struct block_pair {
  blocks half[2];
};

/// `number_at(i)` gives the blocks' numbers for the games from `games + i` on.
HWY_INLINE block_pair counters_of(const std::uint64_t* games, auto number_at) {
  block_pair counters;
  for (std::size_t i = 0; i < 2; ++i) {
    const auto* const halves = reinterpret_cast<const std::uint32_t*>(games + i * wide_lanes);
    const vec_u32 lower = hn::Load(u32, halves);
    const vec_u32 upper = hn::Load(u32, halves + wide_lanes);
    counters.half[i] = {{hn::ConcatEven(u32, upper, lower), hn::ConcatOdd(u32, upper, lower),
                         number_at(i * wide_lanes), hn::Zero(u32)}};
  }
  return counters;
}

class vector_philox {
public:
  explicit vector_philox(std::uint64_t key) {
    for (std::uint32_t round = 0; round < detail::philox_rounds; ++round)
      for (int half = 0; half < 2; ++half)
        keys_[round][half] = hn::Set(u32, static_cast<std::uint32_t>(key >> 32 * half) +
                                              round * detail::philox_key_steps[half]);
  }

  HWY_INLINE block_pair scrambled(block_pair both) const {
    const vec_u32 first = hn::Set(u32, detail::philox_multipliers[0]);
    const vec_u32 second = hn::Set(u32, detail::philox_multipliers[1]);
#pragma GCC unroll 10
    for (const auto& key : keys_)
      for (blocks& each : both.half)
        each = {{hn::Xor3(high_product(each.x[2], second), each.x[1], key[0]), hn::Mul(each.x[2], second),
                 hn::Xor3(high_product(each.x[0], first), each.x[3], key[1]), hn::Mul(each.x[0], first)}};
    return both;
  }

private:
  static HWY_INLINE vec_u32 high_product(vec_u32 x, vec_u32 multiplier) {
    const vec_u32 odd_lanes = hn::BitCast(u32, hn::ShiftRight<32>(hn::BitCast(u64, x)));
    return hn::OddEven(hn::BitCast(u32, hn::MulEven(odd_lanes, multiplier)),
                       hn::BitCast(u32, hn::ShiftRight<32>(hn::MulEven(x, multiplier))));
  }

  vec_u32 keys_[detail::philox_rounds][2];
};

/// The eight 16-bit words of a block, for as many games as a vector has 16-bit lanes.
struct block_words {
  vec_u16 word[words_in_block];
};

HWY_INLINE block_words words_of(const block_pair& drawn) {
  block_words words;
  for (std::size_t x = 0; x < 4; ++x) {
    const vec_u16 lower = hn::BitCast(u16, drawn.half[0].x[x]);
    const vec_u16 upper = hn::BitCast(u16, drawn.half[1].x[x]);
    words.word[2 * x] = hn::ConcatEven(u16, upper, lower);
    words.word[2 * x + 1] = hn::ConcatOdd(u16, upper, lower);
  }
  return words;
}

HWY_INLINE bool any_surplus(const block_words& words, const detail::die_shape& die) {
  const vec_u16 combinations = hn::Set(u16, die.combinations);
  vec_u16 lowest = hn::Mul(words.word[0], combinations);
  for (int i = 1; i < words_in_block; ++i) lowest = hn::Min(lowest, hn::Mul(words.word[i], combinations));
  return !hn::AllFalse(u16, hn::Lt(lowest, hn::Set(u16, die.surplus)));
}

static HWY_NOINLINE HWY_MAYBE_UNUSED block_words without_surplus(const vector_philox& philox,
                                                                 block_pair counters,
                                                                 const detail::die_shape& die) {
  block_words words = words_of(philox.scrambled(counters));
  for (std::uint32_t attempt = 1; any_surplus(words, die); ++attempt) {
    for (blocks& each : counters.half) each.x[3] = hn::Set(u32, attempt);
    const block_words again = words_of(philox.scrambled(counters));
    for (int i = 0; i < words_in_block; ++i) {
      const auto surplus =
          hn::Lt(hn::Mul(words.word[i], hn::Set(u16, die.combinations)), hn::Set(u16, die.surplus));
      words.word[i] = hn::IfThenElse(surplus, again.word[i], words.word[i]);
    }
  }
  return words;
}

/// Words from which `die` can be cut without bias. The die must have 16-bit words.
HWY_INLINE block_words draw_fair_words(const vector_philox& philox, const block_pair& counters,
                                       const detail::die_shape& die) {
  const block_words words = words_of(philox.scrambled(counters));
  return HWY_UNLIKELY(any_surplus(words, die)) ? without_surplus(philox, counters, die) : words;
}

/// For each byte, the places of its set bits.
alignas(32) constexpr auto set_bits = [] {
  std::array<std::array<std::uint32_t, 8>, 256> places{};
  for (std::size_t byte = 0; byte < places.size(); ++byte)
    for (std::uint32_t bit = 0, found = 0; bit < 8; ++bit)
      if ((byte >> bit & 1) != 0) places[byte][found++] = bit;
  return places;
}();

/// Lists the lanes in which masks are true, without a branch. Highway's own Compress is slow on AVX2.
class lane_finder {
public:
  lane_finder(lane_list& found, std::size_t lanes) : found_(found), lanes_(lanes) {
    found.clear();
    found.resize(padded(lanes) + 8);
    next_ = found.data();
  }

  template <class Tag>
  HWY_INLINE void add(Tag tag, hn::Mask<Tag> mask, std::size_t first_lane) {
    constexpr hn::CappedTag<std::uint32_t, 8> eight;
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(tag, mask, bits);
    for (std::size_t byte = 0; 8 * byte < hn::MaxLanes(Tag{}); ++byte) {
      const auto first = hn::Set(eight, first_lane + 8 * byte);
      for (std::size_t i = 0; i < 8; i += hn::MaxLanes(eight))
        hn::StoreU(hn::Add(first, hn::Load(eight, &set_bits[bits[byte]][i])), eight, next_ + i);
      next_ += __builtin_popcount(bits[byte]);
    }
  }

  /// Leaves out the padding.
  HWY_INLINE void finish() {
    while (next_ != found_.data() && next_[-1] >= lanes_) --next_;
    found_.resize(next_ - found_.data());
  }

private:
  lane_list& found_;
  std::size_t lanes_;
  std::uint32_t* next_;
};

} // namespace dicegame::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
