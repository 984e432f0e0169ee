#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace dicegame::turns {

using word = std::uint64_t;

/// Numbers states in the order that they come. Each is a fixed number of words. A `Words` that is not 0 tells
/// the compiler that number.
class state_set {
public:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  explicit state_set(std::size_t state_bytes) : words_((state_bytes + sizeof(word) - 1) / sizeof(word)) {}

  std::size_t words() const { return words_; }
  std::uint32_t size() const { return size_; }
  std::size_t bytes() const {
    return states_.capacity() * sizeof(word) + slots_.capacity() * sizeof(std::uint32_t);
  }
  const word* operator[](std::uint32_t number) const { return &states_[number * words_]; }
  std::span<const word> all() const { return {states_.data(), size_ * words_}; }

  template <std::size_t Words = 0>
  std::uint32_t find(const word* state) const {
    return slots_[slot_of<Words>(state)];
  }

  /// The number of a new one is the size before.
  template <std::size_t Words = 0>
  std::uint32_t add(const word* state) {
    std::uint32_t& slot = slots_[slot_of<Words>(state)];
    if (slot != absent) return slot;
    slot = size_;
    return append(state);
  }

  /// It gets a number, but cannot be found. It must be the first.
  void add_hidden(const word* state) {
    hidden_ = 1;
    append(state);
  }

  void clear() {
    if (slots_.size() > 64 * (size_ + std::size_t{fewest_slots})) slots_.resize(slots_.size() / 2);
    std::ranges::fill(slots_, absent);
    size_ = hidden_ = 0;
  }

private:
  static constexpr std::size_t fewest_slots = 16;

  template <std::size_t Words>
  std::size_t slot_of(const word* state) const {
    const std::size_t words = Words != 0 ? Words : words_;
    word hash = 0;
    for (std::size_t i = 0; i < words; ++i) {
      const __uint128_t product =
          static_cast<__uint128_t>(state[i] + i) * (0x9E37'79B9'7F4A'7C15 + 0x3C6E'F372'FE94'F82A * i);
      hash ^= static_cast<word>(product >> 64 ^ product);
    }
    for (std::size_t slot = hash * 0xD6E8'FEB8'6659'FD93 >> 32;; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot] == absent) return slot;
      const word* const other = &states_[slots_[slot] * words];
      word differences = 0;
      for (std::size_t i = 0; i < words; ++i) differences |= state[i] ^ other[i];
      if (differences == 0) return slot;
    }
  }

  std::uint32_t append(const word* state) {
    if (states_.size() < (size_ + 1) * words_) states_.resize((size_ + size_ / 2 + fewest_slots) * words_);
    std::copy_n(state, words_, &states_[size_ * words_]);
    // A small table is cheap to keep sparse, and collisions are most of a look-up's cost.
    constexpr std::size_t fits_in_cache = 1 << 15;
    if (std::size_t{++size_} * (slots_.size() < fits_in_cache ? 8 : 3) > slots_.size()) {
      slots_.assign(2 * slots_.size(), absent);
      for (std::uint32_t number = hidden_; number < size_; ++number)
        slots_[slot_of<0>((*this)[number])] = number;
    }
    return size_ - 1;
  }

  std::size_t words_;
  std::uint32_t size_ = 0;
  std::uint32_t hidden_ = 0;
  std::vector<word> states_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(fewest_slots, absent);
};

} // namespace dicegame::turns
