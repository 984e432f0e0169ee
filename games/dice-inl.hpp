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
using vec_u64 = hn::Vec<decltype(u64)>;
using mask_i16 = hn::Mask<decltype(i16)>;

constexpr std::size_t narrow_lanes = hn::MaxLanes(i16);
constexpr std::size_t wide_lanes = hn::MaxLanes(u64);
constexpr int words_in_block = 8;

/// Philox for as many games as a vector has 64-bit lanes. Only the low half of each lane means anything,
/// which spares the shuffles around each widening multiply.
class vector_philox {
public:
  struct blocks {
    vec_u64 x[4];
  };

  explicit vector_philox(std::uint64_t key) {
    for (std::uint32_t round = 0; round < detail::philox_rounds; ++round)
      for (int half = 0; half < 2; ++half)
        keys_[round][half] =
            hn::Set(u64, (key >> 32 * half) + std::uint64_t{round} * detail::philox_key_steps[half]);
  }

  /// Interleaves several vectors, because each round must wait for the one before.
  template <std::size_t Count>
  HWY_INLINE void scramble(blocks (&all)[Count]) const {
    const vec_u32 multiplier0 = hn::Set(u32, detail::philox_multipliers[0]);
    const vec_u32 multiplier1 = hn::Set(u32, detail::philox_multipliers[1]);
#pragma GCC unroll 10
    for (const auto& key : keys_) {
      for (blocks& each : all) {
        const vec_u64 first = hn::MulEven(hn::BitCast(u32, each.x[0]), multiplier0);
        const vec_u64 second = hn::MulEven(hn::BitCast(u32, each.x[2]), multiplier1);
        each = {{hn::Xor3(hn::ShiftRight<32>(second), each.x[1], key[0]), second,
                 hn::Xor3(hn::ShiftRight<32>(first), each.x[3], key[1]), first}};
      }
    }
  }

  static HWY_INLINE blocks counter(vec_u64 games, vec_u64 number, std::uint32_t variant) {
    return {{games, hn::ShiftRight<32>(games), number, hn::Set(u64, variant)}};
  }

private:
  vec_u64 keys_[detail::philox_rounds][2];
};

/// The eight 16-bit words of a block, for as many games as a vector has 16-bit lanes.
struct block_words {
  vec_u16 word[words_in_block];
};

/// `counter_at(lane, attempt)` gives the counters of the games from that lane of the vector on.
template <class Counter>
HWY_INLINE block_words draw_words(const vector_philox& philox, const Counter& counter_at,
                                  std::uint32_t attempt) {
  vector_philox::blocks drawn[narrow_lanes / wide_lanes];
  for (std::size_t i = 0; i < std::size(drawn); ++i) drawn[i] = counter_at(i * wide_lanes, attempt);
  philox.scramble(drawn);
  block_words words;
  for (std::size_t x = 0; x < 4; ++x) {
    const auto half_from = [&](std::size_t i) HWY_ATTR {
      return hn::BitCast(
          u16, hn::ConcatEven(u32, hn::BitCast(u32, drawn[i + 1].x[x]), hn::BitCast(u32, drawn[i].x[x])));
    };
    const vec_u16 lower = half_from(0);
    const vec_u16 upper = half_from(2);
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

template <class Counter>
HWY_NOINLINE block_words without_surplus(block_words words, const vector_philox& philox, Counter counter_at,
                                         const detail::die_shape& die) {
  for (std::uint32_t attempt = 1; any_surplus(words, die); ++attempt) {
    const block_words again = draw_words(philox, counter_at, attempt);
    for (int i = 0; i < words_in_block; ++i) {
      const auto surplus =
          hn::Lt(hn::Mul(words.word[i], hn::Set(u16, die.combinations)), hn::Set(u16, die.surplus));
      words.word[i] = hn::IfThenElse(surplus, again.word[i], words.word[i]);
    }
  }
  return words;
}

/// Words from which `die` can be cut without bias. The die must have 16-bit words.
template <class Counter>
HWY_INLINE block_words draw_fair_words(const vector_philox& philox, const Counter& counter_at,
                                       const detail::die_shape& die) {
  const block_words words = draw_words(philox, counter_at, 0);
  return HWY_UNLIKELY(any_surplus(words, die)) ? without_surplus(words, philox, counter_at, die) : words;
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
