// Seeded dice. Every roll is a pure function of a key, a game's number and its place in that game.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>

namespace dicegame {
namespace detail {

using block = std::array<std::uint32_t, 4>;

inline constexpr int philox_rounds = 10;
inline constexpr std::array<std::uint32_t, 2> philox_multipliers{0xD2511F53, 0xCD9E8D57};
inline constexpr std::array<std::uint32_t, 2> philox_key_steps{0x9E3779B9, 0xBB67AE85};

/// Philox4x32-10 on the counter (game, number, variant).
constexpr block philox(std::uint64_t key, std::uint64_t game, std::uint32_t number, std::uint32_t variant) {
  const auto low = [](std::uint64_t both) { return static_cast<std::uint32_t>(both); };
  const auto high = [](std::uint64_t both) { return static_cast<std::uint32_t>(both >> 32); };
  block x{low(game), high(game), number, variant};
  std::uint32_t key0 = low(key);
  std::uint32_t key1 = high(key);
  for (int round = 0; round < philox_rounds; ++round) {
    const std::uint64_t first = std::uint64_t{philox_multipliers[0]} * x[0];
    const std::uint64_t second = std::uint64_t{philox_multipliers[1]} * x[2];
    x = {high(second) ^ x[1] ^ key0, low(second), high(first) ^ x[3] ^ key1, low(first)};
    key0 += philox_key_steps[0];
    key1 += philox_key_steps[1];
  }
  return x;
}

constexpr std::uint64_t first_half(const block& bits) {
  return std::uint64_t{bits[1]} << 32 | bits[0];
}

/// Uniform in [0, 1).
constexpr double fraction(const block& bits) {
  return static_cast<double>(first_half(bits) >> 11) * 0x1p-53;
}

/// How a block is cut into rolls of one die. Seeds depend on it: see docs/dice.md.
struct die_shape {
  constexpr explicit die_shape(std::uint32_t faces)
      : sides(faces), word_bits(faces <= 16'384 ? 16 : 32), rolls_per_word(faces <= 16 ? 2 : 1),
        combinations(rolls_per_word == 2 ? faces * faces : faces),
        surplus(static_cast<std::uint32_t>((std::uint64_t{1} << word_bits) % combinations)) {}

  constexpr int words() const { return 128 / word_bits; }
  constexpr int rolls() const { return words() * rolls_per_word; }

  std::uint32_t sides;
  int word_bits;
  int rolls_per_word;
  std::uint32_t combinations;
  std::uint32_t surplus; // this many values of a word are drawn again, which leaves the rest exactly uniform
};

} // namespace detail

/// The dice of one player in one game. They give the same rolls on every machine.
class dice {
public:
  dice(std::uint64_t key, std::uint64_t game) : key_(key), game_(game) {}

  /// A fair roll from 1 to `sides`.
  int roll(int sides) {
    if (sides < 1) throw std::invalid_argument{"a die needs at least one side"};
    if (static_cast<std::uint32_t>(sides) != shape_.sides) {
      shape_ = detail::die_shape{static_cast<std::uint32_t>(sides)};
      draw_block();
    } else if (used_ == drawn_) {
      draw_block();
    }
    return rolls_[used_++];
  }

  /// True with the given probability.
  bool chance(double probability) {
    return detail::fraction(detail::philox(key_, game_, next_block_++, 0)) < probability;
  }

private:
  void draw_block() {
    const detail::block first_try = detail::philox(key_, game_, next_block_, 0);
    const std::uint64_t mask = (std::uint64_t{1} << shape_.word_bits) - 1;
    used_ = drawn_ = 0;
    for (int bit = 0; bit < 128; bit += shape_.word_bits) {
      std::uint64_t word = first_try[bit / 32] >> bit % 32 & mask;
      for (std::uint32_t attempt = 1; (word * shape_.combinations & mask) < shape_.surplus; ++attempt)
        word = detail::philox(key_, game_, next_block_, attempt)[bit / 32] >> bit % 32 & mask;
      for (int i = 0; i < shape_.rolls_per_word; ++i) {
        word = (word & mask) * shape_.sides;
        rolls_[drawn_++] = static_cast<int>(word >> shape_.word_bits) + 1;
      }
    }
    ++next_block_;
  }

  std::uint64_t key_;
  std::uint64_t game_;
  std::uint32_t next_block_ = 0;
  detail::die_shape shape_{6};
  std::array<int, 16> rolls_{};
  int drawn_ = 0;
  int used_ = 0;
};

} // namespace dicegame
