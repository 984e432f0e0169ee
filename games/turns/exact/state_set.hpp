#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace dicegame::turns {

using word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bytes) {
  return (bytes + sizeof(word) - 1) / sizeof(word);
}

/// Numbers states in the order that they come. Each is a fixed number of words.
class state_set {
public:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  explicit state_set(std::size_t state_bytes) : words_(words_for(state_bytes)) {}

  std::size_t words() const { return words_; }
  std::uint32_t size() const { return size_; }
  std::size_t bytes() const {
    return states_.capacity() * sizeof(word) + slots_.capacity() * sizeof(std::uint32_t);
  }
  const word* operator[](std::uint32_t number) const { return &states_[number * words_]; }

  std::uint32_t find(const word* state) const { return slots_[view_of<0>().slot_of(state)]; }

  /// The same for states that lie end to end, one for each of `numbers`. It waits less for memory.
  void find_all(const word* states, std::span<std::uint32_t> numbers) const {
    constexpr std::size_t ahead = 8;
    const view<0> table = view_of<0>();
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = table.hash_of(states + i * words_) & table.last_slot;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (i + 2 * ahead < numbers.size()) {
        __builtin_prefetch(&slots_[numbers[i + 2 * ahead]]);
        __builtin_prefetch((*this)[std::min(slots_[numbers[i + ahead]], size_)]);
      }
      numbers[i] = slots_[table.slot_of(states + i * words_, numbers[i])];
    }
  }

  /// The number of a new one is the size before.
  std::uint32_t add(const word* state) {
    std::uint32_t number = 0;
    add_all_of_size<0>(state, {&number, 1});
    return number;
  }

  /// The same for several, as in `find_all`.
  template <std::size_t Words = 1>
  void add_all(const word* states, std::span<std::uint32_t> numbers) {
    constexpr std::size_t most_unrolled = 8;
    if constexpr (Words > most_unrolled)
      add_all_of_size<0>(states, numbers);
    else if (words_ == Words)
      add_all_of_size<Words>(states, numbers);
    else
      add_all<Words + 1>(states, numbers);
  }

  /// Leaves only that one, which has the number 0 but cannot be found.
  void restart_with_hidden(const word* state) {
    if (slots_.size() > 64 * (size_ + std::size_t{fewest_slots})) slots_.resize(slots_.size() / 2);
    std::ranges::fill(slots_, absent);
    std::copy_n(state, words_, states_.begin());
    size_ = hidden_ = 1;
  }

private:
  static constexpr std::size_t fewest_slots = 16;

  // A small table is cheap to keep sparse, and collisions are most of a look-up's cost.
  static std::size_t most_in(std::size_t slots) {
    constexpr std::size_t fits_in_cache = 1 << 15;
    return slots < fits_in_cache ? slots / 8 : slots / 3;
  }

  /// What a look-up needs, to be kept in registers. A `Words` that is not 0 tells the compiler a state's
  /// size.
  template <std::size_t Words>
  struct view {
    const std::uint32_t* slots;
    std::size_t last_slot;
    const word* states;
    std::size_t any_words;

    std::size_t words() const { return Words != 0 ? Words : any_words; }

    std::uint32_t hash_of(const word* state) const {
      constexpr word odd = 0x9E37'79B9'7F4A'7C15;
      word hash = 0;
      for (std::size_t i = 0; i < words(); ++i) hash = (hash + state[i]) * odd;
      return (hash ^ hash >> 32) * odd >> 32;
    }

    std::size_t slot_of(const word* state, std::size_t hash) const {
      for (std::size_t slot = hash & last_slot;; slot = (slot + 1) & last_slot)
        if (slots[slot] == absent || are_equal(state, states + slots[slot] * words())) return slot;
    }

    std::size_t slot_of(const word* state) const { return slot_of(state, hash_of(state)); }

    bool are_equal(const word* one, const word* other) const {
      using two_words = word __attribute__((vector_size(2 * sizeof(word))));
      const auto two_at = [](const word* first) {
        two_words both;
        std::memcpy(&both, first, sizeof both);
        return both;
      };
      two_words differences{words() % 2 == 0 ? 0 : one[words() - 1] ^ other[words() - 1]};
      for (std::size_t i = 0; i + 1 < words(); i += 2) differences |= two_at(one + i) ^ two_at(other + i);
      return (differences[0] | differences[1]) == 0;
    }
  };

  template <std::size_t Words>
  view<Words> view_of() const {
    return {slots_.data(), slots_.size() - 1, states_.data(), words_};
  }

  template <std::size_t Words>
  [[gnu::noinline]] void add_all_of_size(const word* state, std::span<std::uint32_t> numbers) {
    view<Words> table = view_of<Words>();
    for (std::size_t i = 0; i < numbers.size(); ++i) { // first, so that no look-up waits for its hash
      numbers[i] = table.hash_of(state + i * table.words());
      __builtin_prefetch(table.slots + (numbers[i] & table.last_slot));
    }
    for (std::uint32_t& number : numbers) {
      const std::size_t slot = table.slot_of(state, number);
      if ((number = table.slots[slot]) == absent) {
        std::copy_n(state, table.words(), &states_[size_ * table.words()]);
        number = slots_[slot] = size_++;
        if (size_ >= most_in(table.last_slot + 1) || states_.size() == size_ * table.words()) [[unlikely]] {
          grow();
          table = view_of<Words>();
        }
      }
      state += table.words();
    }
  }

  [[gnu::noinline]] void grow() {
    if (size_ >= most_in(slots_.size())) {
      slots_.assign(2 * slots_.size(), absent);
      for (std::uint32_t number = hidden_; number < size_; ++number)
        slots_[view_of<0>().slot_of((*this)[number])] = number;
    }
    if (states_.size() == size_ * words_) states_.resize((size_ + size_ / 2) * words_);
  }

  std::size_t words_;
  std::uint32_t size_ = 0;
  std::uint32_t hidden_ = 0;
  std::vector<word> states_ = std::vector<word>(fewest_slots * words_); // always with room for one more
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(fewest_slots, absent);
};

} // namespace dicegame::turns
